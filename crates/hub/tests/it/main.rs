//! Downloads from servers on loopback.

use std::path::Path;
use std::{fs, thread};

use errand_hub::{CondaPackage, Hub, HubError, ModelFile, Progress, Snapshot};
use errand_testkit::{Reply, Server};

const FILES: [ModelFile; 2] = [ModelFile::new("config"), ModelFile::new("net/weights")];
const MODEL: Snapshot = Snapshot { repository: "owner/model", revision: "abc", files: &FILES };

/// By `git hash-object` and `sha256sum`.
const CONFIG_BLOB: &str = "e960c5199fdb325bd6d22d4bfaddcf7ce495d3a0";
const WEIGHTS_SHA256: &str = "9f8807c96dc74efeca7e6793108f0ef0bdd2d436b0f106a02817a61119133fe8";

/// A hub that sends files through a redirect with their digest, as Hugging Face does.
fn reply(path: &str) -> Reply {
    match path {
        "/owner/model/resolve/abc/config" => Reply::Linked("/small".into(), CONFIG_BLOB.into()),
        "/owner/model/resolve/abc/net/weights" => Reply::Linked("/blob".into(), WEIGHTS_SHA256.into()),
        "/small" => Reply::File(b"width = 96".to_vec()),
        "/blob" => Reply::File(vec![b'7'; 200_000]),
        _ => Reply::Status(404),
    }
}

/// A hub whose first answers for the weights are `faults`.
fn faulty(mut faults: Vec<Reply>) -> Server {
    Server::start(move |path| if path == "/blob" && !faults.is_empty() { faults.remove(0) } else { reply(path) })
}

/// The hub of a user whose home is `root` and who has set `variables`.
fn hub_with(server: &Server, root: &Path, variables: &[(&str, &str)]) -> Hub {
    let look_up = |name: &str| match name {
        "HF_ENDPOINT" => Some(server.url.clone().into()),
        "ERRAND_CACHE" | "HF_HOME" => Some(root.join(name).into()),
        _ => variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.into()),
    };
    Hub::from_variables(look_up).unwrap()
}

#[test]
fn downloads_once_with_progress() {
    let (server, cache) = (Server::start(reply), tempfile::tempdir().unwrap());
    let hub = Hub::new(&format!("{}/", server.url), cache.path());
    assert_eq!(hub.cached(&MODEL), None);
    let mut received = 0;
    let mut count = |progress: Progress| received += if let Progress::Advance(bytes) = progress { bytes } else { 0 };
    let folder = hub.fetch(&MODEL, &mut count).unwrap();
    assert_eq!(fs::read(folder.join("config")).unwrap(), b"width = 96");
    assert_eq!(fs::read(folder.join("net/weights")).unwrap(), vec![b'7'; 200_000]);
    assert_eq!(received, 200_010);

    assert_eq!(hub.fetch(&MODEL, &mut |_| panic!("a second download")).unwrap(), folder);
    assert_eq!(server.requests().len(), 4);
}

#[test]
fn callers_at_the_same_time_share_one_download_and_do_without_a_lock() {
    for can_lock in [true, false] {
        let (server, cache) = (Server::start(reply), tempfile::tempdir().unwrap());
        let hub = Hub::new(&server.url, cache.path());
        if !can_lock {
            fs::create_dir_all(hub.folder(&MODEL).with_extension("lock")).unwrap();
        }
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(FILES[1].is_intact_in(&hub.fetch(&MODEL, &mut |_| {}).unwrap())));
            }
        });
        assert!(!can_lock || server.requests().len() == 4);
    }
}

#[test]
fn passing_faults_are_tried_again_but_not_for_ever() {
    let cache = tempfile::tempdir().unwrap();
    let server = faulty(vec![Reply::Status(500); 6]);
    let error = Hub::new(&server.url, cache.path()).fetch(&MODEL, &mut |_| {}).unwrap_err();
    assert!(error.to_string().contains("HTTP 500"), "{error}");

    let server = faulty(vec![Reply::CutShort(vec![b'7'; 100]), Reply::Status(429), Reply::Status(503)]);
    assert!(Hub::new(&server.url, cache.path()).fetch(&MODEL, &mut |_| {}).is_ok());
}

#[test]
fn wrong_content_is_never_kept() {
    for fault in [Reply::Page, Reply::File(vec![b'8'; 200_000])] {
        let (server, cache) = (faulty(vec![fault]), tempfile::tempdir().unwrap());
        let hub = Hub::new(&server.url, cache.path());
        let error = hub.fetch(&MODEL, &mut |_| {}).unwrap_err();
        assert!(matches!(error, HubError::Transfer { .. }) && error.to_string().contains("net/weights"), "{error}");
        assert_eq!(hub.cached(&MODEL), None);
        assert!(hub.fetch(&MODEL, &mut |_| {}).is_ok());
    }
}

#[test]
fn a_pinned_digest_outranks_the_servers() {
    let (server, cache) = (Server::start(reply), tempfile::tempdir().unwrap());
    let pinned = Snapshot { files: &[ModelFile::pinned("config", WEIGHTS_SHA256)], ..MODEL };
    assert!(Hub::new(&server.url, cache.path()).fetch(&pinned, &mut |_| {}).is_err());
}

#[test]
fn a_deleted_or_damaged_file_comes_back() {
    let (server, cache) = (Server::start(reply), tempfile::tempdir().unwrap());
    let hub = Hub::new(&server.url, cache.path());
    let config = hub.fetch(&MODEL, &mut |_| {}).unwrap().join("config");
    for damage in [fs::remove_file, |path| fs::write(path, "width = 97")] {
        damage(&config).unwrap();
        hub.fetch(&MODEL, &mut |_| {}).unwrap();
        assert_eq!(fs::read(&config).unwrap(), b"width = 96");
    }
}

#[test]
fn offline_makes_no_request() {
    let (server, root) = (Server::start(reply), tempfile::tempdir().unwrap());
    let offline = hub_with(&server, root.path(), &[("HF_HUB_OFFLINE", "True")]);
    assert!(matches!(offline.fetch(&MODEL, &mut |_| {}), Err(HubError::Offline { .. })));
    let package = CondaPackage { snapshot: MODEL, folder: "model" };
    assert!(matches!(offline.fetch_from_conda(&package, &[], &mut |_| {}), Err(HubError::Offline { .. })));
    assert!(server.requests().is_empty());

    let folder = hub_with(&server, root.path(), &[("HF_HUB_OFFLINE", "0")]).fetch(&MODEL, &mut |_| {}).unwrap();
    assert_eq!(offline.fetch(&MODEL, &mut |_| {}).unwrap(), folder);
}

#[test]
fn the_token_goes_to_the_hub_alone() {
    let (storage, root) = (Server::start(reply), tempfile::tempdir().unwrap());
    let blob = format!("{}/blob", storage.url);
    let server =
        Server::start(move |path| if path.ends_with("weights") { Reply::Redirect(blob.clone()) } else { reply(path) });
    let hub = hub_with(&server, root.path(), &[("HF_TOKEN", "secret")]);
    hub.fetch(&MODEL, &mut |_| {}).unwrap();
    assert!(server.requests().iter().all(|head| head.contains("Bearer secret")));
    assert!(!storage.requests()[0].contains("secret") && !format!("{hub:?}").contains("secret"));
}

#[test]
#[cfg(unix)]
fn the_users_hub_cache_is_used_while_it_is_intact() {
    let (server, root) = (Server::start(reply), tempfile::tempdir().unwrap());
    let repository = root.path().join("HF_HOME/hub/models--owner--model");
    let (blob, theirs) = (repository.join("blobs").join(CONFIG_BLOB), repository.join("snapshots/abc"));
    fs::create_dir_all(&theirs).and_then(|()| fs::create_dir(repository.join("blobs"))).unwrap();
    fs::write(&blob, "width = 96").unwrap();
    std::os::unix::fs::symlink(format!("../../blobs/{CONFIG_BLOB}"), theirs.join("config")).unwrap();
    let (hub, config) = (hub_with(&server, root.path(), &[]), Snapshot { files: &FILES[..1], ..MODEL });
    assert_eq!(hub.fetch(&config, &mut |_| {}).unwrap(), theirs);
    assert!(server.requests().is_empty());

    fs::write(&blob, "width = 97").unwrap();
    assert_eq!(hub.fetch(&config, &mut |_| {}).unwrap(), hub.folder(&config));
}

#[test]
fn errors_name_their_remedy() {
    let (server, cache) = (Server::start(reply), tempfile::tempdir().unwrap());
    let missing = Snapshot { revision: "v2", ..MODEL };
    let error = Hub::new(&server.url, cache.path()).fetch(&missing, &mut |_| {}).unwrap_err().to_string();
    assert!(error.contains("resolve/v2/config (HTTP 404)") && error.contains("HF_ENDPOINT"), "{error}");

    let file = cache.path().join("file");
    fs::write(&file, "").unwrap();
    let error = Hub::new(&server.url, file).fetch(&MODEL, &mut |_| {}).unwrap_err().to_string();
    assert!(error.contains("ERRAND_CACHE"), "{error}");
}
