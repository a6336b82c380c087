//! `new`: a puzzle crate that works at once.

mod name;
mod origin;
mod template;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clap::Args;
use statewalk_kit::printable;

use crate::output::{Result, print};
use origin::Origin;

const EXAMPLES: &str = "\
Examples:
  {program} new ice
  {program} new advent/2024-16 --name reindeer
  {program} new ice --path ~/src/statewalk";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The folder to create; its last part names the crate and the puzzle
    #[arg(value_name = "NAME")]
    folder: PathBuf,

    /// Call the crate and the puzzle this instead
    #[arg(long)]
    name: Option<String>,

    /// Depend on this checkout of statewalk [default: the source of this program]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["git", "rev"])]
    path: Option<PathBuf>,

    /// Depend on this git repository of statewalk
    #[arg(long, value_name = "URL")]
    git: Option<String>,

    /// The commit, tag or branch of that repository [default: its latest commit]
    #[arg(long, requires = "git")]
    rev: Option<String>,
}

pub(crate) fn run(arguments: &Arguments) -> Result {
    let (folder, shown) = (&arguments.folder, arguments.folder.display());
    // A folder that holds nothing but a git repository's own data counts as empty.
    let mut entries = folder.read_dir().into_iter().flatten();
    let advice = "name a new or empty folder";
    ensure!(!folder.is_file(), "{shown} is a file; {advice}");
    if !entries.all(|it| it.is_ok_and(|it| it.file_name() == ".git")) {
        bail!("{shown} is not empty; {advice}");
    }
    let name = name::choose(folder, arguments.name.as_deref())?;
    let origin = match (&arguments.path, &arguments.git) {
        (Some(path), _) => Origin::checkout(path),
        (_, Some(url)) => Origin::git(url, arguments.rev.as_deref()),
        _ => Origin::of_this_program(),
    }?;
    let mut made = Vec::new();
    if let Err(error) = write(folder, &name, &origin, &mut made) {
        for path in made.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
        bail!("{shown} cannot be created: {error}");
    }
    if env::join_paths([fs::canonicalize(folder).unwrap_or_default()]).is_err() {
        let advice = "move the crate, or set CARGO_TARGET_DIR";
        warning!("cargo cannot build where the path holds the separator of PATH; {advice}");
    }
    let (folder, steps) = (for_shell(folder), template::next_steps(&name));
    let created = format!("Created the puzzle {name}. Its rules are in src/lib.rs. Try:");
    print(format!("{created}\n\n  cd {}\n{steps}", printable(&folder)))
}

/// Writes the crate, and notes in `made` each file and folder that it creates.
fn write(folder: &Path, name: &str, origin: &Origin, made: &mut Vec<PathBuf>) -> io::Result<()> {
    for (path, text) in template::files(name, origin) {
        create(&folder.join(path), &text, made)?;
    }
    if is_in_workspace(folder) {
        note!("the enclosing workspace lists this folder, so its profiles apply");
        return Ok(());
    }
    let manifest = folder.join("Cargo.toml");
    let text = fs::read_to_string(&manifest)? + template::STANDALONE;
    fs::write(manifest, text)?;
    (origin.lock_file()).map_or(Ok(()), |it| create(&folder.join("Cargo.lock"), &it, made))
}

/// Creates a file and the folders above it. It fails if the file exists.
fn create(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let above: Vec<_> = path.ancestors().skip(1).collect();
    for folder in above.into_iter().rev() {
        if !folder.as_os_str().is_empty() && !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder.to_owned());
        }
    }
    let mut file = fs::File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(text.as_bytes())
}

/// Whether an enclosing workspace lists `folder`, as `members = ["puzzles/*"]` may. A member with
/// a `[workspace]` of its own would break that workspace, and any other crate needs one.
fn is_in_workspace(folder: &Path) -> bool {
    // Cargo knows the rules for patterns and exclusions. It fails for a crate that is not a member.
    let root = || {
        let mut cargo = Command::new("cargo");
        cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
        let output = cargo.current_dir(folder).output().ok()?;
        let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        fs::canonicalize(metadata["workspace_root"].as_str()?).ok()
    };
    root().is_some_and(|root| fs::canonicalize(folder).is_ok_and(|it| it != root))
}

/// `folder` as the argument of `cd` in this platform's usual shell.
fn for_shell(folder: &Path) -> String {
    let mut text = folder.display().to_string();
    if text.starts_with(['-', '+']) {
        text.insert_str(0, "./");
    }
    if (text.chars()).all(|it| it.is_alphanumeric() || "-_./".contains(it)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
