//! The lines before the first heading.

use std::time::Duration;

use super::colors::{BLACK, Palette};
use super::forks;
use super::lines::Parser;
use crate::diagnostic::{Result, Word};
use crate::source::{Color, Switches};

/// The last is for the hint at a misspelled heading.
const WORDS: &str = "again_interval author background_color color_palette debug flickscreen \
    homepage key_repeat_interval noaction nohack norepeat_action norestart noundo \
    realtime_interval require_player_movement run_rules_on_level_start scanline text_color \
    throttle_movement title verbose_logging youtube zoomscreen OBJECTS";

pub(super) struct Prelude {
    pub(super) switches: Switches,
    pub(super) palette: Palette,
    pub(super) background: Color,
    /// Only the forks can give one.
    pub(super) sprite_size: Option<usize>,
}

impl Parser<'_> {
    pub(super) fn prelude(&mut self) -> Result<Prelude> {
        let mut palette = Palette::named("arnecolors").expect("the table has it");
        let (mut switches, mut background, mut sprite_size) = (Switches::default(), None, None);
        for line in self.lines_to_heading()? {
            // The reference takes `title: Name` too.
            let words = line.split(&[":"]);
            let Some(key) = words.first() else { continue };
            let value = words.get(1).unwrap_or(key);
            forks::refuse(key, forks::PRELUDE)?;
            match key.text.as_str() {
                "noaction" => switches.noaction = true,
                "noundo" => switches.noundo = true,
                "norestart" => switches.norestart = true,
                "require_player_movement" => switches.require_player_movement = true,
                "run_rules_on_level_start" => switches.run_rules_on_level_start = true,
                "realtime_interval" => switches.clock = period(value)?,
                "sprite_size" => match value.text.parse() {
                    Ok(size @ 1..) => sprite_size = Some(size),
                    _ => return Err(value.says("needs to be a size, such as 8")),
                },
                "background_color" => background = Some(value.clone()),
                "color_palette" => match Palette::named(&value.text) {
                    Some(named) => palette = named,
                    None => self.warn(value.says("is not a palette")),
                },
                _ if forks::uses(key, WORDS) || forks::uses(key, forks::HARMLESS_IN_PRELUDE) => {}
                _ => {
                    let predicate = "is not a word of the prelude, nor a comment in round brackets";
                    return Err(key.unknown(predicate, WORDS.split(' ')));
                }
            }
        }
        let background = background.map(|word| palette.colors(&word, &mut self.warnings));
        let background = background.and_then(|it| it.map_err(|doubt| self.warn(doubt)).ok());
        Ok(Prelude {
            switches,
            palette,
            background: background.map_or(BLACK, |colors| colors[0]),
            sprite_size,
        })
    }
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
