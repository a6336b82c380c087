//! The forms in which moves are typed or saved.

use std::path::Path;

use serde::Deserialize;
use statewalk::wording::grouped;
use statewalk_erased::MOST_MOVE_BYTES;
use statewalk_kit::Input;

use crate::output::Failure;

pub(super) fn read(path: &Path) -> Result<String, Failure> {
    let mut input = if path == Path::new("-") {
        Input::from_reader("<stdin>", std::io::stdin())
    } else {
        Input::open(path)?
    };
    let mut text = String::new();
    while let Some(line) = input.line()? {
        text.extend([line.text(), "\n"]);
        if text.len() > MOST_MOVE_BYTES {
            return Err(too_long());
        }
    }
    Ok(text)
}

/// The moves in `text`, if it is a JSON list of them or a line of `solve --format json`.
pub(super) fn from_json(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Saved {
        List(Vec<String>),
        Line { moves: Vec<String> },
    }
    let (Saved::List(moves) | Saved::Line { moves }) = serde_json::from_str(text).ok()?;
    Some(moves.join("\n"))
}

fn too_long() -> Failure {
    let most = grouped(MOST_MOVE_BYTES);
    Failure::bad_input(format_args!("the moves take more than {most} characters"))
}
