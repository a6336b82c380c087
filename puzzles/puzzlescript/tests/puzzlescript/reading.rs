//! Mistakes, sloppiness that the reference engine puts up with, and mangled games.

use std::cell::RefCell;
use std::rc::Rc;

use puzzlescript::{Level, Move};
use statewalk::{Engine, engines::Bfs};
use statewalk_kit::{Input, Puzzle, Random, Role, read_input, read_text};

use crate::fixture::{after, answer, game, level, picture};
use crate::samples::SAMPLES;

fn plain() -> String {
    game(
        "",
        "[ > Player | a ] -> [ > Player | > a ]",
        "all t on a",
        "pa.t",
    )
}

/// Reads `text`, in which `§` marks where the error should be.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let before = &text[..text.find('§').unwrap()];
    let line = before.rsplit('\n').next().unwrap();
    let place = (
        before.matches('\n').count() as u64 + 1,
        line.chars().count() as u64 + 1,
    );
    let error = read_text::<Level>(text.replace('§', ""), &[]).unwrap_err();
    assert!(error.cause().contains(cause), "{error}");
    assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
}

fn warnings(text: &str) -> (Vec<Level>, Vec<String>) {
    let warnings = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&warnings);
    let mut input =
        Input::from_text("game", text).on_warning(move |it| sink.borrow_mut().push(it.to_string()));
    (read_input(&mut input, &[]).unwrap(), warnings.take())
}

#[test]
fn a_mistake_in_a_rule_has_its_place_and_cause() {
    for (rule, cause) in [
        ("[ §Playr ] -> [ ]", "did you mean player?"),
        ("§[ a ] [ b ]", "no arrow"),
        ("§[ a (why) ] -> [ b ]", "no arrow"),
        ("[ a | b -> §[ a | b ]", "never closed"),
        ("§[ a -> b", "never closed"),
        ("[ a ] -> [ b ] §-> [ a ]", "second arrow"),
        ("(why) §[ a ] -> [ b ]", "line of its own"),
        (") §[ a ] -> [ b ]", "closes no comment"),
        ("[ a ] -> [ b ] §again)", "neither a bracket nor a command"),
        ("[ §random block ] -> [ ]", "after the arrow"),
        ("late [ a ] -> [ §randomdir a ]", "late rule cannot mention"),
        ("[ t ] -> [ §a random block ]", "in one collision layer"),
        ("[ a | b ] -> §[ a ]", "as many cells"),
        (
            "[ a | ... | b ] -> §[ a | | b ]",
            "ellipsis in the same place",
        ),
        ("§[ ... | a ] -> win", "begin or end with an ellipsis"),
        ("[ a | b §... | a ] -> win", "alone in its cell"),
        ("[ a §> ] -> [ a ]", "needs a name"),
        ("[ no §> a ] -> [ ]", "follows \"no\""),
        ("[ no §pair ] -> [ ]", "cannot follow no"),
        ("late [ §> a ] -> [ a ]", "late rule cannot mention"),
        ("late §rigid [ a ] -> [ a ]", "cannot be rigid"),
        ("§sideways [ a ] -> [ a ]", "cannot begin a rule"),
        ("[ a ] -> [ a ] §agian", "neither a bracket nor a command"),
        ("[ a ] §win -> [ a ]", "after the arrow"),
        ("[ a ] -> [ §moving a ]", "unclear which movement"),
        ("[ t ] -> [ §block ]", "unclear which member of \"block\""),
        ("[ §a b ] -> [ ]", "can never match"),
        (
            "[ t ] -> [ §a b ]",
            "\"a\" and \"b\" are in one collision layer",
        ),
        ("§+ [ a ] -> [ b ]", "no rule before it"),
        ("[ > Player | a ] -> [ §> ] | > a ]", "needs a name"),
        ("[ §> ] -> [ a ] [ b ]", "needs a name"),
        ("§startloop", "no endloop"),
        ("§endloop", "no startloop"),
        ("startloop\n§startloop", "do not nest"),
    ] {
        assert_refused(&game("", rule, "", "p"), cause);
    }
}

#[test]
fn a_mistake_elsewhere_has_its_place_and_cause() {
    for (right, wrong, cause) in [
        ("OBJECTS", "§noactoin\nOBJECTS", "did you mean noaction?"),
        ("SOUNDS\n", "§", "heading SOUNDS is missing"),
        ("black", "white §blak", "did you mean black?"),
        ("t\nred", "§t\n", "no colours"),
        ("t\nred", "§a\nred", "already defined"),
        ("t\nred", "t\nred\n00§x00", "digits and dots"),
        ("t\nred", "t\nred\n00000\n§extra\nred", "inside a sprite"),
        ("t\nred", "t §p\nred", "already defined"),
        ("RULES", "§== RULES ==", "only a comment may follow"),
        ("all t on a", "(why) §all t on a", "line of its own"),
        ("pa.t", "pa.t§)", "not in the legend"),
        (
            "OBJECTS",
            "realtime_interval §soon\nOBJECTS",
            "number of seconds",
        ),
        ("t\nred", "t\nred\n§extra\nred", "in no collision layer"),
        ("A2 = a", "§A2 a", "a line of the legend is like"),
        ("A2 = a", "é = a §or", "needs a name"),
        ("A2 = a", "A2 = a or b §and t", "cannot mix"),
        ("A2 = a", "A2 = §block and t", "does not mix"),
        ("A2 = a", "§A2 = a and b", "one collision layer"),
        ("A2 = a", "A2 = §later\nlater = a", "nor defined earlier"),
        (
            "Player, block",
            "Player, block, §pair",
            "cannot be in a layer",
        ),
        ("all t on a", "all t §in a", "a win condition is like"),
        ("all t on a", "all t on §c", "not an object"),
        ("pa.t", "pa§?t", "\"?\" is not in the legend"),
        ("LEVELS\npa.t", "§LEVELS\nmessage Hello", "no levels"),
    ] {
        assert_refused(&plain().replace(right, wrong), cause);
    }
    let lost = plain().replace("RULES\n", "").replace("WIN", "§WIN");
    assert_refused(&lost, "heading RULES is missing");
    assert_refused(
        &format!("§{}", plain().replace("Player", "Hero")),
        "named player",
    );
    assert_refused(
        &game("", "", "", "p§x").replace("A2 = a", "x = block"),
        "made with or",
    );
}

#[test]
fn what_a_fork_adds_to_the_rules_is_refused_by_name() {
    for (prelude, rule, level, cause) in [
        (
            "§case_sensitive\n",
            "",
            "p",
            "\"case_sensitive\" belongs to a fork",
        ),
        ("§// a comment\n", "", "p", "fork"),
        ("§TAGS\n", "", "p", "\"tags\" belongs to a fork"),
        ("", "§global [ a ] -> [ b ]", "p", "fork"),
        ("", "[ a ] -> §goto end", "p", "fork"),
        ("", "", "§link One/p", "fork"),
    ] {
        assert_refused(&game(prelude, rule, "", level), cause);
    }
}

#[test]
fn the_words_of_a_fork_that_cannot_change_an_answer_are_accepted() {
    let text = plain()
        .replace(
            "OBJECTS",
            "sprite_size 2\nlevel_select\ntween_length 0.1\nOBJECTS",
        )
        .replace("a\nred\nb\n", "a\nred\n0.\n.0\nb copy:a\n")
        .replace("t\nPlayer", "t\n-- \nPlayer")
        .replace("> a ]", "> a ] status Pushed (once")
        .replace("pa.t", "section One\npa.t\nsection Two\nlevel Last\npat");
    let (levels, warnings) = warnings(&text);
    assert_eq!(
        levels.iter().map(|it| picture(it, "")).collect::<Vec<_>>(),
        ["pa.t", "pat"]
    );
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
fn an_exported_page_is_read_for_its_source() {
    let page = |script: &str| {
        format!("<!DOCTYPE html>\n<script>if (sourceCode == 1) {{}}\n{script}</script>")
    };
    let source = serde_json::to_string(&plain().replace('\n', "\r\n")).unwrap();
    for script in [
        format!("const sourceCode={source};compile([\"restart\"],sourceCode);"),
        format!("var sourceCode = {source}\n"),
        format!("compile([\"restart\"], {source});"),
    ] {
        assert_eq!(answer(&page(&script), &[]), "2");
        let error = read_text::<Level>(page(&script.replace("pa.t", "pa?t")), &[]).unwrap_err();
        assert!(error.to_string().contains("(its game):26:3"), "{error}");
    }
    let error = read_text::<Level>(page("var state = {};"), &[]).unwrap_err();
    assert!(error.cause().contains("old exports"), "{error}");
}

#[test]
fn a_drawing_is_a_file_of_its_level_with_a_floor_and_a_wall() {
    let text = game("", "", "all t on a", "p//bbbbb/bpa.t/b").replace("LEVELS", "(a\nb) levels");
    let drawings = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&drawings);
    let input = Input::from_text("game", text).on_drawing(move |it| sink.borrow_mut().push(it));
    read_input::<Level>(&mut { input }, &[]).unwrap();
    let drawing = drawings.take().remove(1);
    let file = drawing.preamble().to_owned() + &drawing.text(drawing.cells());
    assert_eq!(picture(&level(&file), ""), "bbbbb/bpa.t/bbbbb");
    assert_eq!(
        [drawing.span().start.line(), drawing.span().end.line()],
        [29, 32]
    );
    let with_role = |role| {
        Some(
            drawing
                .legend()
                .iter()
                .find(|it| it.role() == role)?
                .character(),
        )
    };
    assert_eq!(
        [Role::Floor, Role::Wall].map(with_role),
        [Some('.'), Some('b')]
    );
}

#[test]
fn other_symbols_apply_to_the_rows_of_levels() {
    let input = Input::from_text("game", plain().replace("pa.t", "@A.a"));
    let mut input = input.with_symbols("@=P a=t".parse().unwrap());
    assert_eq!(
        picture(&read_input(&mut input, &[]).unwrap()[0], ""),
        "pa.t"
    );
}

#[test]
fn a_plus_joins_the_last_rule_that_was_kept() {
    let rules = "right [ > a | a ] -> [ > a | > a ]\n[ t ] [ t ] -> [ t ]\n\
                 + right [ > Player | a ] -> [ > Player | > a ]";
    assert_eq!(answer(&game("", rules, "some a on t", "paat"), &[]), "1");
}

#[test]
fn an_error_shows_its_line_however_long_the_game() {
    let text = game("", "[ c ] -> [ ]", "", &"p//".repeat(100_000));
    let error = read_text::<Level>(text, &[]).unwrap_err().to_string();
    assert!(error.ends_with("22 | [ c ] -> [ ]\n     |   ^"), "{error}");
}

#[test]
fn sloppy_games_play_as_tidy_ones_with_a_warning_where_it_may_matter() {
    for (tidy, sloppy, warning) in [
        ("\n", "\r\n", ""),
        ("OBJECTS", "title: A (b (c)\nd)\n===\nobjects(f)\n===", ""),
        (
            "black",
            "#000#123456 blackwhite\n.0123\n.....\n.....\n.....\n.....",
            "",
        ),
        ("block = a or b", "BLOCK=a (or t) OR b or a", ""),
        ("Player, block", ",Player block,,", ""),
        (
            "[ > Player | a ] -> [ > Player | > a ]",
            "[> P|A2]->[> P|> A2 sfx1]sfx10 message :( [",
            "",
        ),
        (
            "pa.t",
            "messageHi (\n  PA.T  \n(comment)\n=====\nmessage",
            "",
        ),
        (
            "OBJECTS",
            "color_palette 99\nOBJECTS",
            "1:15: \"99\" is not a palette",
        ),
        ("black", "black\n000\n", "5 rows of 5"),
        ("black", "#12", "drawn black"),
        ("SOUNDS", "SOUNDS )", "closes no comment"),
        ("\nt\nPlayer", "\nt a\nPlayer", "the last one counts"),
        ("> a ]", "> a checkpoint ]", "after the brackets"),
        ("> a ]", "> a ] up", "ignored outside a bracket"),
        ("> a ]", "> a ] [ t", ""),
        ("] ->", "] ... ->", "ignored outside a bracket"),
        ("RULES", "RULES\n[ a ] -> [ b ] ]", "so the rule is ignored"),
        ("RULES", "RULES\n[ a ] -> [ b", "this rule is ignored"),
        ("WINCONDITIONS", "(a\nb) WINCONDITIONS", ""),
        ("LEGEND", "-----\nLEGEND", "is ignored"),
        ("black", "black\n\n..0..", "is ignored"),
        (
            "black",
            "black\n00000\n00000\n00000\n00000\n00000\n.....",
            "is ignored",
        ),
        ("pa.t", "(first) pa.t", ""),
        ("pa.t", "message one\u{2028}two\npa.t", ""),
        ("> a ]", "> a ] (c) cancel", "what follows a comment"),
        ("RULES", "RULES\n[ a ] [ t ] -> [ ]", "this rule is ignored"),
        ("pa.t", "pa.t\n(never closed\n\npa", "never closed"),
        ("all t on a", "", "no way to win"),
    ] {
        let (levels, warnings) = warnings(&plain().replace(tidy, sloppy));
        assert_eq!(levels.len(), 1);
        assert_eq!(picture(&levels[0], "r"), ".pat", "{sloppy}");
        assert_eq!(
            warnings.len(),
            usize::from(!warning.is_empty()),
            "{warnings:?}"
        );
        assert!(warnings.concat().contains(warning), "{warnings:?}");
    }
}

#[test]
fn rows_are_cut_or_stretched_to_the_first_and_only_blanks_and_messages_end_a_level() {
    let (levels, warnings) = warnings(&game(
        "",
        "",
        "no t",
        "p../ab/(c)/tttaa/message/p//a/(c) /b",
    ));
    let pictures: Vec<String> = levels.iter().map(|it| picture(it, "")).collect();
    assert_eq!(pictures, ["p../abb/ttt", "p", "a", "b"]);
    assert_eq!(warnings.len(), 1);
}

#[test]
fn a_file_may_use_a_letter_and_its_full_width_form_as_two_glyphs() {
    let text = game("", "", "", "aＡÉ…").replace("A2 = a", "Ａ = b\né = t\n… = a");
    assert_eq!(picture(&level(&text), ""), "abta");
}

#[test]
fn reading_can_go_on_past_a_faulty_level() {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&lines);
    let mut input =
        Input::from_text("game", game("", "", "no t", "p?//pa//p/!//pb")).on_fault(move |error| {
            sink.borrow_mut().push(error.line().zip(error.column()));
            Ok(())
        });
    let levels: Vec<Level> = read_input(&mut input, &[]).unwrap();
    assert_eq!(
        levels.iter().map(|it| picture(it, "")).collect::<Vec<_>>(),
        ["pa", "pb"]
    );
    assert_eq!(lines.take(), [Some((26, 2)), Some((31, 1))]);
}

#[test]
fn a_game_with_no_way_to_win_is_unsolvable_without_a_search() {
    let report = Bfs::new().solve(&level(&game("", "", "", "p..."))).unwrap();
    assert_eq!((report.cost(), report.stats().expanded), (None, 0));
}

#[test]
fn no_mangled_game_panics_or_hangs() {
    const SCRAPS: &str = "( ) [ ] | -> ... + = > no late rigid moving again restart startloop endloop \
                          message and or on player background # . 0 é İ 🍡 \n \n\n RULES LEVELS";
    let scraps: Vec<&str> = SCRAPS.split(' ').collect();
    let count = std::env::var("STATEWALK_GAMES").map_or(300, |it| it.parse().unwrap());
    let (random, mut accepted) = (&mut Random::new(0), 0);
    for _ in 0..10 * count {
        let mut words: Vec<&str> = random
            .pick(&SAMPLES)
            .unwrap()
            .split_inclusive([' ', '\n'])
            .collect();
        for _ in 0..=random.below(3) {
            let at = random.below(u32::try_from(words.len()).unwrap()) as usize;
            let other = *random.pick(&words).unwrap();
            match random.below(5) {
                0 => words[at] = "",
                1 => words[at] = other,
                2 => words.insert(at, random.pick(&scraps).unwrap()),
                3 => drop(words.splice(at..at, [*random.pick(&scraps).unwrap(), " "])),
                _ => words[at] = words[at].get(1..).unwrap_or(""),
            }
        }
        match read_text::<Level>(words.concat(), &[]) {
            Err(error) => assert!(error.line().is_some(), "{error}"),
            Ok(levels) => {
                let level = &levels[0];
                let end = after(level, Move::INPUTS.map(Move::name));
                end.inspect(|state| drop((level.scene(state), level.backdrop())));
                accepted += 1;
            }
        }
    }
    assert!(accepted > count, "{accepted}");
}
