use gridmap::Query;
use statewalk_kit::{Generation, read_text};

use crate::generated;

#[test]
fn a_seed_gives_the_same_text_everywhere() {
    assert_eq!(
        generated(7, (3, 8), 1, &[("block", "2")]),
        "type octile\nheight 3\nwidth 8\nmap\n........\n@@......\n@@......\n\nversion 1\n0\trandom.map\t8\t3\t2\t1\t3\t0\t1.414214\n"
    );
}

#[test]
fn the_share_of_walls_is_exact_and_the_count_is_of_queries() {
    let text = generated(1, (20, 50), 7, &[("walls", "0.25")]);
    assert_eq!(text.matches('@').count(), 250);
    assert_eq!(read_text::<Query>(text, &[]).unwrap().len(), 7);
}

#[test]
fn the_smallest_map_is_made_and_one_too_large_is_refused() {
    let text = generated(1, (1, 1), 2, &[("walls", "0.9")]);
    assert_eq!(read_text::<Query>(text, &[]).unwrap().len(), 2);
    for (rows, columns) in [(1, 70_000), (60_000, 60_000)] {
        let refusal = Generation::new(1)
            .with_size(rows, columns)
            .text::<Query>(1, &[])
            .unwrap_err();
        assert!(refusal.to_string().contains("at most"), "{refusal}");
    }
}
