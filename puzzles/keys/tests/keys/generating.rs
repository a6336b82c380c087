use keys::Maze;
use statewalk_kit::Generation;

use crate::oracle::Plain;
use crate::{generated, mazes};

#[test]
fn a_seed_gives_the_same_text_everywhere() {
    assert_eq!(
        generated(7, 7, &[("keys", "2"), ("exit", "on")]),
        "#######\n#b....#\n#a###.#\n#.#@..#\n#.#####\n#..AB^#\n#######\n"
    );
}

#[test]
fn every_maze_can_be_solved_and_has_its_keys() {
    for (seed, exit) in (0..30).zip(["on", "off"].into_iter().cycle()) {
        let text = generated(
            seed,
            8 + u32::try_from(seed % 5).unwrap(),
            &[("keys", "5"), ("exit", exit)],
        );
        assert_eq!(text.matches(char::is_lowercase).count(), 5);
        assert!(Plain::new(&text).fewest_steps().is_some(), "{text}");
    }
}

#[test]
fn several_mazes_read_back_as_several() {
    let text = Generation::new(3).text::<Maze>(1, &[]).unwrap();
    assert_eq!(mazes(&text, "auto").len(), 3);
}

#[test]
fn a_size_that_cannot_hold_the_keys_is_refused() {
    for (side, cause) in [
        (2, "sides of 3 or more"),
        (3, "too little floor"),
        (60_000, "at most"),
    ] {
        let refusal = Generation::new(1)
            .with_size(side, side)
            .text::<Maze>(1, &[])
            .unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
