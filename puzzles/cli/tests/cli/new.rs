//! `new`, short of building what it makes: `.ci/outside` does that.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::process::{Finished, finish};

/// An empty folder outside the checkout, removed when dropped.
struct Scratch(PathBuf);

impl Scratch {
    fn new(test: &str) -> Self {
        let name = format!("statewalk-new-{}-{test}", std::process::id());
        let folder = std::env::temp_dir().join(name);
        fs::create_dir(&folder).unwrap();
        Self(folder)
    }

    fn create(&self, arguments: &[&str]) -> Finished {
        let mut command = crate::command("new");
        command.args(arguments).current_dir(&self.0);
        finish(command, "")
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    fn count(&self, folder: &str) -> usize {
        self.0.join(folder).read_dir().unwrap().count()
    }

    fn cargo(&self, folder: &str, arguments: &str) -> Finished {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' '));
        cargo.current_dir(self.0.join(folder));
        let finished = finish(cargo, "");
        assert_eq!(finished.code, Some(0), "{finished:?}");
        finished
    }

    /// The packages of the workspace in `folder`, as cargo reads them.
    fn packages(&self, folder: &str) -> Value {
        let metadata = self.cargo(folder, "metadata --no-deps --offline --format-version=1");
        metadata.json()[0]["packages"].clone()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[test]
fn the_puzzle_is_at_most_forty_lines_after_rustfmt() {
    let scratch = Scratch::new("lines");
    for name in ["ice", &"z".repeat(64)] {
        scratch.create(&[name]).ended(0);
        scratch.cargo(name, "fmt --check");
        assert!(scratch.read(&format!("{name}/src/lib.rs")).lines().count() <= 40);
    }
}

#[test]
fn the_crate_depends_on_this_checkout_and_on_criterion_only_for_development() {
    let scratch = Scratch::new("checkout");
    scratch.create(&["ice"]).ended(0);
    let framework = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../framework");
    let packages = scratch.packages("ice");
    let dependencies = packages[0]["dependencies"].as_array().unwrap();
    assert_eq!(dependencies.len(), 5);
    for dependency in dependencies {
        let path = fs::canonicalize(dependency["path"].as_str().unwrap()).unwrap();
        assert!(path.starts_with(fs::canonicalize(&framework).unwrap()));
        assert_eq!(
            dependency["kind"] == "dev",
            dependency["name"] == "statewalk-bench"
        );
    }
}

#[test]
fn the_folder_names_the_crate_unless_a_name_is_given() {
    let scratch = Scratch::new("folders");
    for (arguments, name) in [
        (&["games/Thin Ice v1.2/"][..], "thin-ice-v1-2"),
        (&["day_16"], "day_16"),
        (&["2024", "--name", "reindeer"], "reindeer"),
    ] {
        let finished = scratch.create(arguments);
        assert!(finished.ended(0).out.contains(&format!("solve {name} ")));
        assert_eq!(scratch.packages(arguments[0])[0]["name"], name);
    }
}

#[test]
fn a_name_that_could_not_build_is_refused_and_nothing_is_made() {
    let scratch = Scratch::new("names");
    for (name, cause) in [
        ("2024", "begin with a letter"),
        ("_", "begin with a letter"),
        ("glacé", "only a to z"),
        ("a\u{1b}[2J", "only a to z"),
        ("match", "keyword"),
        ("Self", "keyword"),
        ("test", "standard library"),
        ("proc-macro", "standard library"),
        ("deps", "build folders"),
        ("com1", "Windows"),
        ("statewalk", "dependencies"),
        ("statewalk_kit", "dependencies"),
        (&"z".repeat(65), "longer"),
    ] {
        let finished = scratch.create(&[&format!("above/{name}")]);
        finished.ended(2).said("--name").said(cause);
        assert!(!finished.errors.contains('\u{1b}'));
    }
    assert_eq!(scratch.count("."), 0);
}

#[test]
fn nothing_is_overwritten() {
    let scratch = Scratch::new("taken");
    scratch.write("ice/src/lib.rs", "mine");
    scratch.write("notes", "mine");
    scratch.create(&["ice"]).ended(2).said("not empty");
    scratch.create(&["notes"]).ended(2).said("is a file");
    scratch
        .create(&["notes/ice"])
        .ended(2)
        .said("cannot be created");
    assert_eq!(scratch.count("ice"), 1);
    assert_eq!(
        scratch.read("ice/src/lib.rs") + &scratch.read("notes"),
        "minemine"
    );

    scratch.write("fresh/.git/HEAD", "mine");
    scratch.create(&["fresh/."]).ended(0);
    assert_eq!(scratch.read("fresh/.git/HEAD"), "mine");
}

#[test]
fn a_failure_half_way_removes_what_was_made() {
    let scratch = Scratch::new("failure");
    let too_long = format!("made/first/{}/ice", "z".repeat(300));
    scratch
        .create(&[&too_long])
        .ended(2)
        .said("cannot be created");
    assert_eq!(scratch.count("."), 0);
}

#[test]
fn a_workspace_around_the_crate_keeps_working() {
    let scratch = Scratch::new("workspace");
    scratch.write(
        "Cargo.toml",
        "[workspace]\nresolver = '3'\nmembers = ['listed/*']\n",
    );
    scratch.create(&["listed/ice"]).ended(0).said("workspace");
    scratch.create(&["apart/snow"]).ended(0);
    for (folder, name) in [(".", "ice"), ("listed/ice", "ice"), ("apart/snow", "snow")] {
        let packages = scratch.packages(folder);
        assert_eq!(
            (&packages[0]["name"], &packages[1]),
            (&name.into(), &Value::Null)
        );
    }
}

#[test]
fn a_git_source_is_written_as_given() {
    let scratch = Scratch::new("git");
    scratch
        .create(&["ice", "--git", "file:///statewalk", "--rev", "v1"])
        .ended(0);
    let packages = scratch.packages("ice");
    assert_eq!(
        packages[0]["dependencies"][0]["source"],
        "git+file:///statewalk?rev=v1"
    );
}

#[test]
fn a_bad_source_is_refused_and_nothing_is_made() {
    let scratch = Scratch::new("sources");
    for (arguments, cause) in [
        ("ice --path .", "not the root of a statewalk checkout"),
        ("ice --path missing", "--path missing"),
        ("ice --git statewalk", "needs a URL"),
        ("ice --rev v1", "--git"),
        (
            "ice --path . --git file:///statewalk",
            "cannot be used with",
        ),
    ] {
        let arguments: Vec<_> = arguments.split(' ').collect();
        scratch.create(&arguments).ended(2).said(cause);
    }
    assert_eq!(scratch.count("."), 0);
}

#[cfg(unix)]
#[test]
fn odd_characters_in_paths_survive_the_manifest_and_the_shell() {
    let scratch = Scratch::new("quoting");
    let odd = r#"it's "odd" \n $HOME {{name}}"#;
    for package in ["search", "commands", "kit", "peers", "bench"] {
        let manifest = format!("[package]\nname = '{package}'\n[lib]\npath = 'lib.rs'\n");
        scratch.write(&format!("{odd}/framework/{package}/Cargo.toml"), &manifest);
    }
    let folder = format!("{odd} too/ice");
    let finished = scratch.create(&[&folder, "--path", odd]);
    let packages = scratch.packages(&folder);
    let path = packages[0]["dependencies"][0]["path"].as_str().unwrap();
    assert!(path.ends_with(&format!("{odd}/framework/search")), "{path}");

    let step = finished.out.lines().find(|line| line.starts_with("  cd "));
    let mut shell = Command::new("sh");
    shell
        .arg("-c")
        .arg(format!("{} && cat .gitignore", step.unwrap()));
    shell.current_dir(&scratch.0);
    finish(shell, "").gave(0, "/target");
}
