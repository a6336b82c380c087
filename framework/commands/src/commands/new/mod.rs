//! `new`: a puzzle crate that works at once.

mod draft;
mod name;
mod origin;
mod template;
mod workspace;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::Args;
use statewalk_kit::printable;

use crate::output::{Failure, Status, terminal};
use crate::running::interrupt;
use draft::Draft;
use origin::Origin;

const EXAMPLES: &str = "\
Examples:
  {program} new ice
  {program} new advent/2024-16 --name reindeer
  {program} new ice --path ~/src/statewalk";

#[derive(Debug, Args)]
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

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let folder = &arguments.folder;
    refuse_if_taken(folder)?;
    let name = name::choose(folder, arguments.name.as_deref())?;
    let origin = match (&arguments.path, &arguments.git) {
        (Some(path), _) => Origin::checkout(path),
        (_, Some(url)) => Origin::git(url, arguments.rev.as_deref()),
        _ => Origin::of_this_program(),
    };
    let origin = origin.map_err(Failure::bad_input)?;
    let draft = write(folder, &name, &origin).map_err(|error| unusable(folder, &error))?;
    if interrupt::was_requested() {
        return Err(Failure::Halted);
    }
    draft.keep();

    if env::join_paths([fs::canonicalize(folder).unwrap_or_default()]).is_err() {
        terminal::warning(
            "cargo cannot build in a folder whose path holds the separator of PATH; \
             move the crate, or set CARGO_TARGET_DIR",
        );
    }
    terminal::print(format!(
        "Created the puzzle {name}. Its rules are in src/lib.rs. Try:\n\n  cd {}\n{}",
        printable(&for_shell(folder)),
        template::next_steps(&name),
    ))?;
    Ok(Status::Success)
}

/// A folder that holds nothing but a git repository's own data counts as empty.
fn refuse_if_taken(folder: &Path) -> Result<(), Failure> {
    let cause = match folder.read_dir() {
        _ if folder.is_file() => "is a file",
        Ok(mut entries) => {
            match entries.find(|it| !it.as_ref().is_ok_and(|it| it.file_name() == ".git")) {
                Some(_) => "is not empty",
                None => return Ok(()),
            }
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(unusable(folder, &error)),
    };
    let folder = folder.display();
    Err(Failure::bad_input(format_args!(
        "{folder} {cause}; name a new or empty folder"
    )))
}

fn unusable(folder: &Path, error: &io::Error) -> Failure {
    Failure::bad_input(format_args!(
        "{} cannot be created: {error}",
        folder.display()
    ))
}

fn write(folder: &Path, name: &str, origin: &Origin) -> io::Result<Draft> {
    let mut draft = Draft::default();
    for (path, text) in template::files(name, origin) {
        draft.create(&folder.join(path), &text)?;
    }
    if workspace::claims(folder) {
        terminal::note("the enclosing workspace lists this folder, so its profiles apply");
    } else {
        draft.append(&folder.join("Cargo.toml"), template::STANDALONE)?;
        if let Some(lock) = origin.lock_file() {
            draft.create(&folder.join("Cargo.lock"), &lock)?;
        }
    }
    Ok(draft)
}

/// `folder` as the argument of `cd` in this platform's usual shell.
fn for_shell(folder: &Path) -> String {
    let mut text = folder.display().to_string();
    if text.starts_with(['-', '+']) {
        text.insert_str(0, "./");
    }
    if text
        .chars()
        .all(|it| it.is_alphanumeric() || "-_./".contains(it))
    {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
