//! The one name of the new package, its library, its program and its puzzle.

use std::{fs, path::Path};

use super::origin::{DEPENDENCIES, DEV_DEPENDENCIES};
use crate::output::Result;

/// The limit of crates.io.
const LONGEST: usize = 64;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";
const STANDARD_CRATES: &str = "alloc core proc_macro std test";
const TARGET_FOLDERS: &str = "build deps examples incremental";
const WINDOWS_DEVICES: &str = "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// The name that was `given`, or else the folder's in lower case, with hyphens for spaces and dots.
pub(super) fn choose(folder: &Path, given: Option<&str>) -> Result<String> {
    let name = given.map_or_else(|| of_folder(folder), str::to_owned);
    match objection(&name) {
        None => Ok(name),
        Some(cause) => bail!("\"{name}\" cannot name a crate: it {cause}; choose one with --name"),
    }
}

fn of_folder(folder: &Path) -> String {
    let real = fs::canonicalize(folder).unwrap_or_default();
    let last = folder.file_name().or(real.file_name()).unwrap_or_default();
    let last = last.to_string_lossy().to_ascii_lowercase();
    let words = last.split([' ', '.']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn objection(name: &str) -> Option<&'static str> {
    let library = name.replace('-', "_");
    let is_among = |words: &str| words.split(' ').any(|word| word == library);
    let is_allowed = |it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_');
    let mut dependencies = DEPENDENCIES.iter().chain(DEV_DEPENDENCIES);
    Some(if !name.chars().all(is_allowed) {
        "may hold only a to z, digits, - and _"
    } else if !name.starts_with(|first: char| first.is_ascii_lowercase()) {
        "must begin with a letter"
    } else if name.len() > LONGEST {
        "is longer than 64 characters"
    } else if is_among(KEYWORDS) {
        "is a Rust keyword"
    } else if is_among(STANDARD_CRATES) {
        "is part of Rust's standard library"
    } else if is_among(TARGET_FOLDERS) {
        "is one of cargo's build folders"
    } else if is_among(WINDOWS_DEVICES) {
        "is a device on Windows"
    } else if dependencies.any(|(package, _)| package.replace('-', "_") == library) {
        "is one of the new crate's dependencies"
    } else {
        return None;
    })
}
