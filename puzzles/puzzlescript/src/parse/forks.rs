//! The words of the language's forks, Plus and Next. Those that cannot change an answer are passed
//! over, and the others are refused as a fork's and not as typing errors.

use crate::diagnostic::{Result, Word};

pub(super) const HARMLESS_IN_PRELUDE: &str = "allow_undo_level animate_interval author_color \
    auto_level_titles continue_is_level_select custom_font debug_switch enable_pause \
    export_options font_size game_uri keyhint_color level_select level_select_lock \
    level_select_solve_symbol level_select_unlocked_ahead level_select_unlocked_rollover \
    level_title_style load_images message_text_align nosfx runtime_metadata_twiddling \
    runtime_metadata_twiddling_debug show_level_title_in_menu sitelock_hostname_whitelist \
    sitelock_origin_whitelist skip_title_screen smoothscreen smoothscreen_debug status_line \
    text_controls text_message_continue title_color tween_easing tween_length tween_snap";
pub(super) const HARMLESS_IN_LEVELS: &str = "goto level section title";

pub(super) const REFUSAL: &str = "belongs to a fork of PuzzleScript, and is not supported";
pub(super) const HEADINGS: &str = "tags mappings";
pub(super) const PRELUDE: &str = "case_sensitive local_radius mouse_clicks mouse_drag mouse_left \
    mouse_obstacle mouse_rdrag mouse_right mouse_rup mouse_up nokeyboard";
pub(super) const RULES: &str = "border global gosub goto lclick link mclick nosave once quit \
    rclick reaction subroutine undo";
pub(super) const LEVELS: &str = "input link";

/// Whether `word` is one of `words`, or begins a fork's kind of comment.
pub(super) fn uses(word: &Word, words: &str) -> bool {
    word.text.starts_with("//") || words.split(' ').any(|known| known == word.text)
}

/// Fails if `word` is one that [`uses`] finds.
pub(super) fn refuse(word: &Word, words: &str) -> Result<()> {
    if uses(word, words) {
        return Err(word.says(REFUSAL));
    }
    Ok(())
}
