//! What `playground` says before it builds. `.ci/playground` tests what it builds.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The message of a run that finds no other program.
fn refusal(folder: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    let output = command.arg("playground").arg(folder).env("PATH", folder);
    let output = output.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_missing_tool_is_named() {
    let message = refusal(tempfile::tempdir().unwrap().path());
    for tool in ["cargo", "rustup target add wasm32-unknown-unknown", "npm"] {
        assert!(message.contains(tool), "{message}");
    }
}

#[test]
fn another_site_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("index.html");
    fs::write(&page, "my home page").unwrap();
    assert!(refusal(folder.path()).contains("other than a playground"));
    assert_eq!(fs::read_to_string(page).unwrap(), "my home page");
}
