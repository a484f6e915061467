//! The HTTP side: `GET {endpoint}/{repository}/resolve/{revision}/{file}`, which the hub answers with the
//! file or with a redirect to it.
//!
//! The `hf-hub` crate is not used, because it neither reads `HF_HUB_OFFLINE` nor checks what it downloads.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::file::{has_digest, is_digest};
use crate::{Hub, HubError, ModelFile, Progress, Snapshot};

/// How long a server may stay silent. A mirror can take minutes to fill its own cache before it answers.
const SILENCE: Duration = Duration::from_secs(300);
const CONNECT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 10;

/// The seconds to wait before each further try, as in `huggingface_hub`, unless the server names a time.
const BACKOFF: [u64; 5] = [1, 2, 4, 8, 8];
const LONGEST_WAIT: u64 = 300;

#[allow(deprecated, reason = "ring has no post-quantum key exchange, which public model files do not need")]
fn agent() -> Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("errand/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(CONNECT))
        .timeout_per_read(Some(SILENCE))
        .http_status_as_error(false)
        .max_redirects(0)
        .build()
        .new_agent()
}

/// Why one try failed.
enum Failure {
    /// Another try may succeed, after these seconds if the server names a time.
    Passing {
        reason: String,
        wait: Option<u64>,
    },
    Final(HubError),
}

/// Downloads the `wanted` files of `snapshot` into `folder`.
pub(crate) fn files(
    hub: &Hub,
    snapshot: &Snapshot,
    wanted: &[ModelFile],
    folder: &Path,
    progress: &mut dyn FnMut(Progress),
) -> Result<(), HubError> {
    let agent = agent();
    let (repository, revision) = (snapshot.repository, snapshot.revision.replace('/', "%2F"));
    progress(Progress::Note(&format!("downloading the model {repository}")));
    for &file in wanted {
        if folder.join(file.name).exists() {
            progress(Progress::Note(&format!("{} is damaged, so it is downloaded again", file.name)));
        }
        let url = format!("{}/{repository}/resolve/{revision}/{}", hub.endpoint, file.name);
        Download { agent: &agent, token: hub.token.as_deref(), url, file, folder }.with_retries(progress)?;
    }
    Ok(())
}

struct Download<'a> {
    agent: &'a Agent,
    token: Option<&'a str>,
    url: String,
    file: ModelFile<'a>,
    folder: &'a Path,
}

impl Download<'_> {
    fn with_retries(&self, progress: &mut dyn FnMut(Progress)) -> Result<(), HubError> {
        let mut backoff = BACKOFF.into_iter();
        loop {
            match self.try_once(progress) {
                Ok(()) => return Ok(()),
                Err(Failure::Final(error)) => return Err(error),
                Err(Failure::Passing { reason, wait }) => {
                    let Some(usual) = backoff.next() else { return Err(self.failed(reason)) };
                    let seconds = wait.unwrap_or(usual).min(LONGEST_WAIT);
                    progress(Progress::Note(&format!("{}: {reason}; trying again in {seconds} s", self.file.name)));
                    std::thread::sleep(Duration::from_secs(seconds));
                }
            }
        }
    }

    fn failed(&self, reason: impl ToString) -> HubError {
        HubError::Transfer { url: self.url.clone(), reason: reason.to_string() }
    }

    fn try_once(&self, progress: &mut dyn FnMut(Progress)) -> Result<(), Failure> {
        let (body, served_digest) = self.request()?;
        // A proxy's sign-in page comes with status 200.
        if body.mime_type() == Some("text/html") {
            return Err(Failure::Final(self.failed("the server sent a web page in its place")));
        }
        let unwritable = |cause| Failure::Final(HubError::Cache { path: self.folder.join(self.file.name), cause });
        let mut content = self.file.begin(self.folder).map_err(unwritable)?;
        progress(Progress::Begin { file: self.file.name, size: body.content_length() });
        // The reader fails if the body is shorter than the size that was promised.
        let (mut reader, mut buffer) = (body.into_reader(), vec![0; 1 << 16]);
        let received = loop {
            match reader.read(&mut buffer) {
                Ok(0) => break Ok(()),
                Ok(count) => {
                    content.write_all(&buffer[..count]).map_err(unwritable)?;
                    progress(Progress::Advance(count as u64));
                }
                Err(error) => break Err(Failure::Passing { reason: error.to_string(), wait: None }),
            }
        };
        progress(Progress::End);
        received?;
        if let Some(digest) = self.file.sha256.or(served_digest.as_deref())
            && !has_digest(content.path(), digest).map_err(unwritable)?
        {
            return Err(Failure::Final(self.failed(format!("what arrived does not have the digest {digest}"))));
        }
        self.file.finish(self.folder, content).map_err(unwritable)
    }

    /// The file's body, and the digest that the hub gives for it. Redirects are followed here, because the digest
    /// comes with the redirect, and the token must not go on to another host.
    fn request(&self) -> Result<(Body, Option<String>), Failure> {
        let (mut url, mut digest) = (self.url.clone(), None);
        for _ in 0..MAX_REDIRECTS {
            let is_hub = origin(&url) == origin(&self.url);
            let mut request = self.agent.get(&url);
            if let Some(token) = self.token.filter(|_| is_hub) {
                request = request.header("Authorization", format!("Bearer {token}"));
            }
            let response = request.call().map_err(|error| Failure::Final(self.failed(error)))?;
            let status = response.status().as_u16();
            let tag = header(&response, "X-Linked-ETag").or(header(&response, "ETag").filter(|_| status == 200));
            let tag = tag.map(|tag| tag.trim_start_matches("W/").trim_matches('"'));
            digest = digest.or(tag.filter(|tag| is_hub && is_digest(tag)).map(String::from));
            match (status, header(&response, "Location")) {
                (200, _) => return Ok((response.into_body(), digest)),
                (300..400, Some(path)) if path.starts_with('/') => url = format!("{}{path}", origin(&url)),
                (300..400, Some(address)) => url = address.to_owned(),
                (429 | 500..600, _) => {
                    let wait = header(&response, "Retry-After").and_then(|seconds| seconds.parse().ok());
                    return Err(Failure::Passing { reason: format!("the server answered HTTP {status}"), wait });
                }
                _ => return Err(Failure::Final(HubError::Refused { url: self.url.clone(), status })),
            }
        }
        Err(Failure::Final(self.failed("the server redirects in a circle")))
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// The scheme, host and port of `url`.
fn origin(url: &str) -> &str {
    url.match_indices('/').nth(2).map_or(url, |(path, _)| &url[..path])
}
