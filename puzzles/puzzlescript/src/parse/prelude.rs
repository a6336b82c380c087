//! The lines before the first heading.

use std::time::Duration;

use statewalk_kit::nearest_name;

use super::colors::{BLACK, Palette};
use super::forks;
use super::lines::Line;
use crate::diagnostic::{Result, Warnings};
use crate::syntax::{Color, Switches, Word};

const WORDS: [&str; 23] = [
    "again_interval",
    "author",
    "background_color",
    "color_palette",
    "debug",
    "flickscreen",
    "homepage",
    "key_repeat_interval",
    "noaction",
    "nohack",
    "norepeat_action",
    "norestart",
    "noundo",
    "realtime_interval",
    "require_player_movement",
    "run_rules_on_level_start",
    "scanline",
    "text_color",
    "throttle_movement",
    "title",
    "verbose_logging",
    "youtube",
    "zoomscreen",
];

pub(super) struct Prelude {
    pub(super) switches: Switches,
    pub(super) palette: Palette,
    pub(super) background: Color,
    /// Only the forks can give one.
    pub(super) sprite_size: Option<usize>,
}

pub(super) fn parse(lines: &[Line], warnings: &mut Warnings) -> Result<Prelude> {
    let (mut switches, mut palette) = (Switches::default(), Palette::default());
    let (mut background, mut sprite_size) = (None, None);
    for line in lines {
        // The reference takes `title: Name` too.
        let words = line.words(&[":"]);
        let Some(key) = words.first() else { continue };
        let value = words.get(1).unwrap_or(key);
        match key.text.as_str() {
            "noaction" => switches.noaction = true,
            "noundo" => switches.noundo = true,
            "norestart" => switches.norestart = true,
            "require_player_movement" => switches.require_player_movement = true,
            "run_rules_on_level_start" => switches.run_rules_on_level_start = true,
            "realtime_interval" => switches.clock = period(value)?,
            "sprite_size" => {
                let size = value.text.parse().ok().filter(|&it| it > 0);
                sprite_size =
                    Some(size.ok_or_else(|| value.says("needs to be a size, such as 8"))?);
            }
            "background_color" => background = Some(value.clone()),
            "color_palette" => match Palette::named(&value.text) {
                Some(named) => palette = named,
                None => warnings.push(value.says("is not a palette")),
            },
            known if WORDS.contains(&known) => {}
            _ if forks::uses(key, forks::PRELUDE) => return Err(forks::refuse(key)),
            _ if forks::uses(key, forks::HARMLESS_IN_PRELUDE) => {}
            unknown => {
                let hint = match nearest_name(unknown, WORDS.into_iter().chain(["OBJECTS"])) {
                    Some(nearest) => format!("did you mean {nearest}?"),
                    None => "a comment goes in round brackets".to_owned(),
                };
                return Err(key.says(format_args!("is not a word of the prelude; {hint}")));
            }
        }
    }
    let background = background.map(|word| palette.colors(&word, warnings));
    let background = background.and_then(|it| it.map_err(|doubt| warnings.push(doubt)).ok());
    Ok(Prelude {
        switches,
        palette,
        background: background.map_or(BLACK, |colors| colors[0]),
        sprite_size,
    })
}

/// The time between ticks. As in the editor, a unit after the number is ignored, and 0 stops the clock.
fn period(value: &Word) -> Result<Option<Duration>> {
    let number = value.text.trim_end_matches(char::is_alphabetic);
    let seconds = number.split(',').next().and_then(|it| it.parse().ok());
    match seconds.map(Duration::try_from_secs_f64) {
        Some(Ok(period)) => Ok(Some(period).filter(|it| !it.is_zero())),
        _ => Err(value.says("needs to be a number of seconds, such as 0.5")),
    }
}
