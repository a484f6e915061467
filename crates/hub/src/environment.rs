//! The variables of `huggingface_hub`, as its `constants.py` and `utils/_auth.py` read them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fs};

use crate::{Hub, HubError};

impl Hub {
    /// The hub that the environment describes. An empty variable counts as unset.
    ///
    /// | Variable | Says | Default |
    /// |---|---|---|
    /// | `ERRAND_CACHE` | Where downloads are kept | `errand` in the platform's cache folder |
    /// | `HF_ENDPOINT` | The server | Hugging Face |
    /// | `HF_HUB_OFFLINE` | Make no request | |
    /// | `HF_TOKEN` | The access token | The one that `hf auth login` saved |
    /// | `HF_HUB_CACHE`, `HF_HOME` | Where other programs keep models | `~/.cache/huggingface` |
    pub fn from_env() -> Result<Self, HubError> {
        Self::from_variables(|name| env::var_os(name))
    }

    /// Like [`from_env`](Self::from_env), with the variables that `look_up` gives.
    pub fn from_variables(look_up: impl Fn(&str) -> Option<OsString>) -> Result<Self, HubError> {
        let first = |names: &[&str]| names.iter().filter_map(|name| look_up(name)).find(|value| !value.is_empty());
        let text = |names: &[&str]| first(names).map(|value| value.to_string_lossy().trim().to_owned());
        let path = |names: &[&str]| first(names).map(|value| expand_home(value.into()));
        let is_set = |names: &[&str]| {
            text(names).is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_ascii_lowercase()))
        };

        let cache = path(&["ERRAND_CACHE"]).or_else(|| Some(dirs::cache_dir()?.join("errand")));
        let endpoint = text(&["HF_ENDPOINT"]).unwrap_or_else(|| "https://huggingface.co".into());
        let user_cache = path(&["XDG_CACHE_HOME"]).or_else(|| Some(dirs::home_dir()?.join(".cache")));
        let home = path(&["HF_HOME"]).or_else(|| Some(user_cache?.join("huggingface")));
        let in_home = |name| home.as_ref().map(|home| home.join(name));
        let saved_token = || fs::read_to_string(path(&["HF_TOKEN_PATH"]).or_else(|| in_home("token"))?).ok();
        let token = text(&["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"]).or_else(|| Some(saved_token()?.trim().to_owned()));
        Ok(Self {
            hub_cache: path(&["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"]).or_else(|| in_home("hub")),
            token: token.filter(|token| !token.is_empty() && !is_set(&["HF_HUB_DISABLE_IMPLICIT_TOKEN"])),
            offline: is_set(&["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"]),
            ..Self::new(&endpoint, cache.ok_or(HubError::NoCache)?)
        })
    }
}

fn expand_home(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
