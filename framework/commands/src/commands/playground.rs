//! `playground`: this program, compiled to WebAssembly, with a page on which to design levels.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Args;
use serde_json::{Value, json};
use statewalk_kit::printable;
use statewalk_playground::{BUNDLED_FILES, PACKAGE, STATIC_FILES};

use crate::output::{Failure, Result, file, print};
use crate::running::{input::unreadable, run::STACK_BYTES};

const TARGET: &str = "wasm32-unknown-unknown";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// By this an earlier playground's page is known.
const MARK: &str = r#"<meta name="generator" content="statewalk playground">"#;
const INSTALL: &str = "ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline";

#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to write it: a new or empty folder, or an earlier playground
    #[arg(default_value = "playground")]
    folder: PathBuf,

    /// The binary to build, if the crate in the current folder has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

pub(crate) fn run(arguments: &Arguments, program: &str) -> Result {
    let (folder, shown) = (&arguments.folder, arguments.folder.display().to_string());
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut it| it.next().is_none());
    let is_ours = fs::read_to_string(folder.join("index.html")).is_ok_and(|it| it.contains(MARK));
    if !is_free && !is_ours {
        bail!("{shown} cannot be written: it holds something other than a playground");
    }
    require_tools()?;
    let words = format!("metadata --format-version=1 --filter-platform {TARGET}");
    let Ok(Ok(metadata)) = output(&mut command("cargo", &words)).map(|it| it.parse::<Value>())
    else {
        bail!("a playground is built from source: run this in statewalk's, or in a puzzle's crate");
    };
    let binary =
        (arguments.bin.as_deref()).map_or_else(|| choose_binary(&metadata, program), Ok)?;
    let built = Path::new(metadata["target_directory"].as_str().unwrap_or("target")).join(TARGET);
    let package = built.join("playground-editor");
    (PACKAGE.iter()).try_for_each(|(name, text)| write(&package.join(name), text.as_bytes()))?;
    for words in [INSTALL, "run --silent bundle"] {
        output(command(NPM, words).current_dir(&package))?;
    }
    compile(&metadata, binary)?;

    let copies = (BUNDLED_FILES.iter()).map(|&(name, path)| (name, package.join(path)));
    let copies = copies.chain([("program.wasm", built.join(format!("release/{binary}.wasm")))]);
    let texts = STATIC_FILES.iter().map(|it| (it.0, it.1.concat().into()));
    let mut files: Vec<_> = texts.collect();
    for (name, path) in copies {
        files.push((name, fs::read(&path).map_err(unreadable(&path))?));
    }
    (files.iter()).try_for_each(|(name, bytes)| write(&folder.join(name), bytes))?;
    print(format!(
        "The playground is in {}. Put it on any web host, or serve it here:\n  python3 -m http.server --bind 127.0.0.1 --directory {shown:?}\n",
        printable(&shown)
    ))
}

/// Names all that is lacking at once, before anything slow begins.
fn require_tools() -> Result {
    let ask = |program, words: &str| output(command(program, words).stderr(Stdio::null()));
    let libraries = ask("rustc", &format!("--print target-libdir --target {TARGET}"));
    let mut lacks = Vec::new();
    if ask("cargo", "--version").is_err() {
        lacks.push("cargo, from https://rustup.rs");
    }
    if !libraries.is_ok_and(|path| Path::new(path.trim()).is_dir()) {
        lacks.push("Rust's WebAssembly target: rustup target add wasm32-unknown-unknown");
    }
    if ask(NPM, "--version").is_err() {
        lacks.push("Node.js with npm, from https://nodejs.org, for the editor");
    }
    let message = format!("building a playground needs\n  {}", lacks.join("\n  "));
    (lacks.first()).map_or(Ok(()), |_| Err(Failure::BadInput(message)))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The crate's binary that has this program's name, or else its only one.
fn choose_binary<'a>(metadata: &'a Value, program: &str) -> Result<&'a str> {
    let members = &metadata["workspace_default_members"];
    let here = items(&metadata["packages"]).filter(|it| items(members).any(|id| *id == it["id"]));
    let targets = here.flat_map(|it| items(&it["targets"]));
    let binaries = targets.filter(|it| it["kind"] == json!(["bin"]));
    let names: Vec<_> = binaries.filter_map(|it| it["name"].as_str()).collect();
    match (names.iter().find(|&&name| name == program), &names[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => bail!("this crate has no binary"),
        _ => bail!("choose a binary with --bin: {}", names.join(", ")),
    }
}

fn compile(metadata: &Value, binary: &str) -> Result {
    // A panic's message holds the path of its file, and a published program must not tell whose it was.
    let manifests = items(&metadata["packages"]).filter_map(|it| it["manifest_path"].as_str());
    let above = |path| Path::new(path).parent()?.parent();
    let folders: BTreeSet<_> = manifests.filter_map(above).collect();
    // Of the prefixes that fit, the last counts, so a folder comes after those above it.
    let hide = |it: &Path| format!("--remap-path-prefix={}=", it.display());
    let mut flags: Vec<_> = folders.into_iter().map(hide).collect();
    flags.push(format!("-Clink-arg=-zstack-size={STACK_BYTES}"));
    let words = "build --release --config profile.release.strip=true";
    let mut cargo = command("cargo", words);
    cargo.args(["--target", TARGET, "--bin", binary, "--config"]);
    cargo.arg(format!("target.{TARGET}.rustflags={}", json!(flags)));
    // Either would take the place of those flags.
    cargo.env_remove("RUSTFLAGS");
    output(cargo.env_remove("CARGO_ENCODED_RUSTFLAGS")).map(drop)
}

/// `program`, with `words` as its arguments. Its complaints go straight to the user.
fn command(program: &str, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split(' ')).stderr(Stdio::inherit());
    command
}

/// What `command` prints.
fn output(command: &mut Command) -> Result<String> {
    match (command.output(), command.get_program().display()) {
        (Ok(it), _) if it.status.success() => Ok(String::from_utf8_lossy(&it.stdout).into_owned()),
        (Ok(it), program) => bail!("{program} failed: {}", it.status),
        (Err(error), program) => bail!("{program}: {error}"),
    }
}

fn write(path: &Path, mut contents: &[u8]) -> Result {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    (made.and_then(|()| file::replace(path, &mut contents))).map_err(file::unwritable(path))
}
