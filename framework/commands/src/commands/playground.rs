//! `playground`: this program, compiled to WebAssembly, with a page on which to design levels.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use clap::Args;
use serde_json::{Value, json};
use statewalk_kit::printable;
use statewalk_playground::{BUNDLED_FILES, PACKAGE, STATIC_FILES};

use crate::output::{Failure, Status, file, terminal};

const TARGET: &str = "wasm32-unknown-unknown";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// By this an earlier playground's page is known.
const MARK: &str = r#"<meta name="generator" content="statewalk playground">"#;
/// As on a main thread, for rules that recurse.
const STACK_BYTES: usize = 8 << 20;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// Where to write it: a new or empty folder, or an earlier playground
    #[arg(default_value = "playground")]
    folder: PathBuf,

    /// The binary to build, if the crate in the current folder has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

pub(crate) fn run(arguments: &Arguments, program: &str) -> Result<Status, Failure> {
    let folder = &arguments.folder;
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut it| it.next().is_none());
    if !is_free && !fs::read_to_string(folder.join("index.html")).is_ok_and(|it| it.contains(MARK))
    {
        return Err(file::unwritable(
            folder,
            "it holds something other than a playground",
        ));
    }
    require_tools()?;
    let metadata = output(Command::new("cargo").args(["metadata", "--format-version=1", "--filter-platform", TARGET]))
        .map_err(|_| Failure::bad_input("a playground is built from source: run this in a checkout of statewalk, or in a puzzle's crate"))?;
    let metadata: Value = serde_json::from_slice(&metadata).map_err(Failure::bad_input)?;
    let binary = match &arguments.bin {
        Some(name) => name,
        None => choose_binary(&metadata, program)?,
    };
    let built = Path::new(metadata["target_directory"].as_str().unwrap_or("target")).join(TARGET);
    let package = built.join("playground-editor");
    bundle(&package)?;
    compile(&metadata, binary)?;

    let copies = BUNDLED_FILES
        .iter()
        .map(|&(name, path)| (name, package.join(path)));
    let copies = copies.chain([("program.wasm", built.join(format!("release/{binary}.wasm")))]);
    let copies = copies.map(|(name, path)| {
        Ok((
            name,
            fs::read(&path)
                .map_err(|error| Failure::bad_input(format_args!("{}: {error}", path.display())))?,
        ))
    });
    let copies: Vec<_> = copies.collect::<Result<_, Failure>>()?;
    let texts = STATIC_FILES
        .iter()
        .map(|&(name, parts)| (name, parts.concat().into_bytes()));
    write_all(folder, texts.chain(copies))?;
    let shown = folder.display().to_string();
    terminal::print(format!(
        "The playground is in {}. Put it on any web host, or serve it here:\n  python3 -m http.server --bind 127.0.0.1 --directory {:?}\n",
        printable(&shown),
        shown
    ))?;
    Ok(Status::Success)
}

/// Names all that is lacking at once, before anything slow begins.
fn require_tools() -> Result<(), Failure> {
    let ask = |program: &str, words: &[&str]| {
        output(Command::new(program).args(words).stderr(Stdio::null())).ok()
    };
    let libraries = ask("rustc", &["--print", "target-libdir", "--target", TARGET]);
    let has_target =
        libraries.is_some_and(|path| Path::new(String::from_utf8_lossy(&path).trim()).is_dir());
    let lacks = [
        ask("cargo", &["--version"])
            .is_none()
            .then(|| "cargo, from https://rustup.rs".to_owned()),
        (!has_target).then(|| format!("Rust's WebAssembly target: rustup target add {TARGET}")),
        ask(NPM, &["--version"])
            .is_none()
            .then(|| "Node.js with npm, from https://nodejs.org, for the editor".to_owned()),
    ];
    let lacks: Vec<_> = lacks.into_iter().flatten().collect();
    match lacks[..] {
        [] => Ok(()),
        _ => Err(Failure::BadInput(format!(
            "building a playground needs\n  {}",
            lacks.join("\n  ")
        ))),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The crate's binary that has this program's name, or else its only one.
fn choose_binary<'a>(metadata: &'a Value, program: &str) -> Result<&'a str, Failure> {
    let is_here = |package: &&Value| {
        items(&metadata["workspace_default_members"]).any(|id| *id == package["id"])
    };
    let targets = items(&metadata["packages"])
        .filter(is_here)
        .flat_map(|it| items(&it["targets"]));
    let names: Vec<_> = targets
        .filter(|it| it["kind"] == json!(["bin"]))
        .filter_map(|it| it["name"].as_str())
        .collect();
    match (names.iter().find(|&&name| name == program), &names[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => Err(Failure::bad_input("this crate has no binary")),
        _ => Err(Failure::bad_input(format_args!(
            "choose a binary with --bin: {}",
            names.join(", ")
        ))),
    }
}

fn bundle(package: &Path) -> Result<(), Failure> {
    write_all(
        package,
        PACKAGE.iter().map(|&(path, text)| (path, text.into())),
    )?;
    let install = [
        "ci",
        "--omit=dev",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--prefer-offline",
    ];
    for words in [&install[..], &["run", "--silent", "bundle"]] {
        output(Command::new(NPM).args(words).current_dir(package))?;
    }
    Ok(())
}

fn compile(metadata: &Value, binary: &str) -> Result<(), Failure> {
    // A panic's message holds the path of its file, and a published program must not tell whose it was.
    let manifests = items(&metadata["packages"]).filter_map(|it| it["manifest_path"].as_str());
    let folders: BTreeSet<_> = manifests
        .filter_map(|path| Path::new(path).parent()?.parent())
        .collect();
    let hidden = folders
        .iter()
        .map(|it| format!("--remap-path-prefix={}=", it.display()));
    let flags: Value = hidden
        .chain([format!("-Clink-arg=-zstack-size={STACK_BYTES}")])
        .collect();
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--target", TARGET, "--bin", binary]);
    cargo.args([
        "--config",
        "profile.release.strip=true",
        "--config",
        &format!("target.{TARGET}.rustflags={flags}"),
    ]);
    // Either would take the place of those flags.
    output(
        cargo
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS"),
    )
    .map(drop)
}

/// What `command` prints. Its complaints go straight to the user.
fn output(command: &mut Command) -> Result<Vec<u8>, Failure> {
    let end = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .and_then(Child::wait_with_output);
    let program = command.get_program().display();
    match end {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(Failure::bad_input(format_args!(
            "{program} failed: {}",
            output.status
        ))),
        Err(error) => Err(Failure::bad_input(format_args!("{program}: {error}"))),
    }
}

fn write_all<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, Vec<u8>)>,
) -> Result<(), Failure> {
    for (name, contents) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .map_err(|error| file::unwritable(folder, error))?;
        file::write(&path, contents)?;
    }
    Ok(())
}
