use std::fs;

use errand_annotate::{Locator, Parser};
use errand_hub::Hub;
use errand_testkit::{Reply, Server, parser};

use crate::{copy, model_folder};

#[test]
fn the_model_is_downloaded_once() {
    let model = model_folder();
    let server = Server::start(move |path| {
        let file = path.strip_prefix("/spacy/en_core_web_sm/resolve/273a7e7aa00c5e7492fe7b49bcdf10066f483033/");
        file.and_then(|file| fs::read(model.join(file)).ok()).map_or(Reply::Status(404), Reply::File)
    });
    let cache = tempfile::tempdir().unwrap();
    let locator = Locator {
        folder: None,
        pythons: Vec::new(),
        hub: Some(Hub::new(&server.url, cache.path())),
        programs: Vec::new(),
    };
    assert_eq!(locator.local(), None);

    let folder = locator.locate(&mut |_| {}).unwrap();
    let text = ["We went to the library to study."];
    assert_eq!(Parser::load(&folder).unwrap().worker().parse(&text), parser().worker().parse(&text));

    let requests = server.requests().len();
    assert_eq!(locator.locate(&mut |_| {}).unwrap(), folder);
    assert_eq!(server.requests().len(), requests);
}

#[test]
fn a_named_folder_beats_an_installed_package_which_beats_a_download() {
    let (server, root) = (Server::start(|_| Reply::Status(404)), tempfile::tempdir().unwrap());
    let hub = Some(Hub::new(&server.url, root.path().join("cache")));
    let mut locator = Locator {
        folder: None,
        pythons: vec![root.path().join("none"), root.path().join("venv")],
        hub,
        programs: Vec::new(),
    };
    let error = locator.locate(&mut |_| {}).unwrap_err().to_string();
    assert!(
        ["HTTP 404", "micromamba", "spacy download", "--parser"].iter().all(|part| error.contains(part)),
        "{error}"
    );

    let package = root.path().join("venv/lib/python3.12/site-packages/en_core_web_sm");
    copy(&model_folder(), &package.join("en_core_web_sm-3.8.0"));
    assert_eq!(locator.locate(&mut |_| {}).unwrap(), package.join("en_core_web_sm-3.8.0"));
    assert_eq!(Parser::load(&package).unwrap().name(), parser().name());

    locator.folder = Some(root.path().join("mine"));
    assert_eq!(locator.locate(&mut |_| {}).unwrap(), root.path().join("mine"));
    assert_eq!(server.requests().len(), 1);
}

/// The stand-in for conda unpacks a package where the real ones do. CI runs a real one from an empty cache.
#[test]
#[cfg(unix)]
fn conda_forge_stands_in_for_a_hub_that_refuses() {
    use std::os::unix::fs::PermissionsExt;

    let (server, root) = (Server::start(|_| Reply::Status(403)), tempfile::tempdir().unwrap());
    copy(&model_folder(), &root.path().join("package/site-packages/en_core_web_sm/en_core_web_sm-3.8.0"));
    let conda = root.path().join("conda");
    fs::write(&conda, "#!/bin/sh\ncp -R \"$(dirname \"$0\")/package\" \"$CONDA_PKGS_DIRS\"\n").unwrap();
    fs::set_permissions(&conda, fs::Permissions::from_mode(0o755)).unwrap();
    let hub = Some(Hub::new(&server.url, root.path().join("cache")));
    let locator = Locator { folder: None, pythons: Vec::new(), hub, programs: vec![root.path().into()] };

    let mut said = String::new();
    let folder = locator.locate(&mut |progress| said += &format!("{progress:?}")).unwrap();
    assert!(said.contains("fetching conda-forge's package"), "{said}");
    assert_eq!(Parser::load(&folder).unwrap().name(), parser().name());
    assert_eq!(locator.local(), Some(folder.clone()));

    fs::write(folder.join("parser/model"), "damaged").unwrap();
    assert_eq!(locator.local(), None);
    assert!(Parser::load(&locator.locate(&mut |_| {}).unwrap()).is_ok());
}
