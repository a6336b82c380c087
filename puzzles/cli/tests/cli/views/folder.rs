//! A folder for one test's files.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    /// An empty one, whose `name` no other test uses.
    pub(crate) fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("pictures")
            .join(name);
        if path.exists() {
            fs::remove_dir_all(&path).unwrap();
        }
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The data of a page, up to where a browser would end it.
    pub(crate) fn page(&self, name: &str) -> Value {
        let page = self.read(name);
        let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
        serde_json::from_str(data.split_once("</script").unwrap().0).unwrap()
    }
}

#[track_caller]
pub(crate) fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
