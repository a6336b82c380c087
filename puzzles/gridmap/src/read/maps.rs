//! Finding the map that a scenario row names, and keeping the latest ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, iter};

use statewalk_kit::{Field, Input, ReadError};

use super::parts::{Cells, NO_MAP, Style};
use crate::Map;

/// Maps are dropped, the least lately used first, while there are more of them or of their cells.
const MOST_MAPS: usize = 64;
const MOST_CELLS: usize = 1 << 22;

pub(super) struct Cached {
    /// `None` for a map from the scenario's own file, until a row gives it a name.
    name: Option<String>,
    /// Whether it is from the scenario's own file, so that the folders in its name mean nothing.
    is_inline: bool,
    pub(super) map: Arc<Map>,
    pub(super) queries: u64,
}

pub(super) struct MapCache<'a> {
    style: &'a Style,
    folder: PathBuf,
    /// The user's choice of a map for every row.
    chosen: Option<PathBuf>,
    /// The last is the latest used.
    maps: Vec<Cached>,
}

impl<'a> MapCache<'a> {
    pub(super) fn new(scenario: &Input, chosen: Option<PathBuf>, style: &'a Style) -> Self {
        let folder = scenario
            .path()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""));
        Self {
            style,
            folder: folder.to_owned(),
            chosen,
            maps: Vec::new(),
        }
    }

    /// Whether a row has a map, whatever it calls it.
    pub(super) fn has_map(&self) -> bool {
        self.chosen.is_some() || !self.maps.is_empty()
    }

    /// Makes `map` the one that the next row means, whatever it calls it.
    pub(super) fn put_inline(&mut self, map: Map) {
        if self.chosen.is_none() {
            self.maps = vec![Cached {
                name: None,
                is_inline: true,
                map: Arc::new(map),
                queries: 0,
            }];
        }
    }

    /// The map that a row calls `name`, in the text that begins with `field`.
    pub(super) fn get(&mut self, name: &str, field: Field<'_>) -> Result<&mut Cached, ReadError> {
        let name = if self.chosen.is_some() { "" } else { name };
        let is_meant = |cached: &Cached| match &cached.name {
            Some(known) if cached.is_inline => file_name(known) == file_name(name),
            known => known.as_ref().is_none_or(|known| known == name),
        };
        let mut cached = match self.maps.iter().rposition(is_meant) {
            Some(index) => self.maps.remove(index),
            None => Cached {
                name: None,
                is_inline: false,
                map: Arc::new(self.load(name, field)?),
                queries: 0,
            },
        };
        cached.name.get_or_insert_with(|| name.to_owned());
        self.maps.push(cached);
        let cells = |maps: &[Cached]| maps.iter().map(|it| it.map.terrain().len()).sum::<usize>();
        while self.maps.len() > MOST_MAPS || (self.maps.len() > 1 && cells(&self.maps) > MOST_CELLS)
        {
            self.maps.remove(0);
        }
        let last = self.maps.len() - 1;
        Ok(&mut self.maps[last])
    }

    fn load(&self, name: &str, field: Field<'_>) -> Result<Map, ReadError> {
        let path = self.chosen.clone().map_or_else(|| self.find(name), Ok);
        let mut input = field
            .input()
            .open_other(path.map_err(|cause| field.error(cause))?)?;
        self.style
            .expect_map(&mut input, "this is a scenario, not a map")?;
        let map = self.style.read_map(&mut input)?;
        // Rows that are left over are refused.
        if self.style.next_part(&mut input)?.is_some() && self.style.cells != Cells::Symbols {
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
            folders
                .map(|folder| folder.join(path))
                .find(|it| it.is_file())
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
