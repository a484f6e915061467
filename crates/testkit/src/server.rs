//! A stand-in for a model hub: an HTTP server on a free loopback port, which lasts until the process ends.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

/// What a [`Server`] answers to one request.
#[derive(Clone, Debug)]
pub enum Reply {
    /// A whole file.
    File(Vec<u8>),
    /// A file whose connection closes one byte early.
    CutShort(Vec<u8>),
    /// A web page with status 200.
    Page,
    /// A redirect to this path or address.
    Redirect(String),
    /// A redirect to this path or address, with the digest of the file that is there.
    Linked(String, String),
    /// This status and no content, with leave to try again at once.
    Status(u16),
}

/// A running server.
#[derive(Debug)]
pub struct Server {
    /// Its address, such as `http://127.0.0.1:4321`.
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Starts a server that answers each request with `reply(path)`.
    pub fn start(mut reply: impl FnMut(&str) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free loopback port");
        let url = format!("http://{}", listener.local_addr().expect("a bound port"));
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { continue };
                log.lock().expect("an unpoisoned log").push(head.join("\n"));
                let (status, header, missing, body) = match reply(path) {
                    Reply::File(body) => (200, String::new(), 0, body),
                    Reply::CutShort(body) => (200, String::new(), 1, body),
                    Reply::Page => (200, "Content-Type: text/html\r\n".to_owned(), 0, b"<p>Sign in".to_vec()),
                    Reply::Redirect(to) => (307, format!("Location: {to}\r\n"), 0, Vec::new()),
                    Reply::Linked(to, digest) => {
                        (302, format!("Location: {to}\r\nX-Linked-ETag: \"{digest}\"\r\n"), 0, Vec::new())
                    }
                    Reply::Status(status) => (status, "Retry-After: 0\r\n".to_owned(), 0, Vec::new()),
                };
                let length = body.len();
                let head =
                    format!("HTTP/1.1 {status} -\r\n{header}Content-Length: {length}\r\nConnection: close\r\n\r\n");
                // A client may hang up as soon as it has seen the head.
                let _ = stream.write_all(&[head.as_bytes(), &body[..length - missing]].concat());
            }
        });
        Self { url, requests }
    }

    /// The heads of the requests so far, in order.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().expect("an unpoisoned log").clone()
    }
}
