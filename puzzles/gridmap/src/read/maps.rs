//! Finding the map that a scenario row names, and keeping the latest ones.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, iter};

use statewalk_kit::{Field, Input};

use super::Result;
use super::parts::{Cells, NO_MAP, Style};
use crate::Map;

/// The maps are dropped before another is read, once there are so many of them or of their cells.
const MOST_MAPS: usize = 64;
const MOST_CELLS: usize = 1 << 22;

pub(super) struct MapCache<'a> {
    style: &'a Style,
    folder: PathBuf,
    /// The user's choice of a map for every row.
    chosen: Option<PathBuf>,
    /// Each map, with the rows that have used it. The chosen one has an empty name, and so has one
    /// from the scenario's own file.
    maps: HashMap<String, (Arc<Map>, u64)>,
    /// What the first row under the latter calls it.
    inline_name: Option<String>,
}

impl<'a> MapCache<'a> {
    pub(super) fn new(scenario: &Input, chosen: Option<PathBuf>, style: &'a Style) -> Self {
        let folder = scenario.path().and_then(Path::parent);
        Self {
            style,
            folder: folder.unwrap_or(Path::new("")).to_owned(),
            chosen,
            maps: HashMap::new(),
            inline_name: None,
        }
    }

    /// Whether a row has a map, whatever it calls it.
    pub(super) fn has_map(&self) -> bool {
        self.chosen.is_some() || !self.maps.is_empty()
    }

    /// Makes `map` the one that the next row means, whatever it calls it.
    pub(super) fn put_inline(&mut self, map: Map) {
        if self.chosen.is_none() {
            self.maps = HashMap::from([(String::new(), (Arc::new(map), 0))]);
            self.inline_name = None;
        }
    }

    /// The map that a row calls `name`, in the text that begins with `field`, and its count of rows.
    pub(super) fn get(&mut self, name: &str, field: Field<'_>) -> Result<&mut (Arc<Map>, u64)> {
        let is_inline = self.maps.contains_key("")
            && self
                .inline_name
                .get_or_insert_with(|| file_name(name).into())
                == file_name(name);
        let key = if is_inline || self.chosen.is_some() {
            ""
        } else {
            name
        };
        if !self.maps.contains_key(key) {
            let cells: usize = self.maps.values().map(|it| it.0.terrain().len()).sum();
            if self.maps.len() >= MOST_MAPS || cells > MOST_CELLS {
                self.maps.retain(|name, _| name.is_empty());
            }
            let map = Arc::new(self.load(name, field)?);
            self.maps.insert(key.to_owned(), (map, 0));
        }
        Ok(self
            .maps
            .get_mut(key)
            .expect("it is there, or was just read"))
    }

    fn load(&self, name: &str, field: Field<'_>) -> Result<Map> {
        let path = self.chosen.clone().map_or_else(|| self.find(name), Ok);
        let path = path.map_err(|cause| field.error(cause))?;
        let (style, input) = (self.style, &mut field.input().open_other(path)?);
        style.expect_map(input, "this is a scenario, not a map")?;
        let map = style.read_map(input)?;
        // Rows that are left over are refused.
        if style.next_part(input)?.is_some() && style.cells != Cells::Symbols {
            return Err(input.error(input.place(), "a scenario's map must be one matrix"));
        }
        map.ok_or_else(|| input.file_error(NO_MAP))
    }

    /// Follows the path from the scenario's folder and from each above it. Failing that, its
    /// folders are those of another computer, and the file's name alone is tried.
    fn find(&self, name: &str) -> Result<PathBuf, String> {
        let whole = self.folder.join(".").canonicalize().unwrap_or_default();
        let nearest = |path: &str| {
            let folders = iter::once(&*self.folder).chain(whole.ancestors().skip(1));
            let mut paths = folders.map(|folder| folder.join(path));
            paths.find(|it| it.is_file())
        };
        // On Windows two slashes would name a server to connect to.
        let path = Some(name.replace('\\', "/")).filter(|it| !it.starts_with("//"));
        let beside = self.folder.join(file_name(name));
        let Some(found) = path.and_then(|path| nearest(&path)) else {
            let advice = "put it there, or name it with --set map=FILE";
            let missing = || format!("there is no map {}; {advice}", beside.display());
            return nearest(file_name(name)).ok_or_else(missing);
        };
        if beside != found && beside.is_file() && fs::read(&beside).ok() != fs::read(&found).ok() {
            let (found, beside) = (found.display(), beside.display());
            return Err(format!(
                "this row's path leads to {found}, which differs from {beside}; name one of them with --set map=FILE, or remove the other"
            ));
        }
        Ok(found)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}
