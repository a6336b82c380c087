//! Seeded random numbers.

use std::collections::BTreeSet;

use statewalk_kit::Random;

#[test]
fn seed_zero_gives_the_known_splitmix_values() {
    let mut random = Random::new(0);
    assert_eq!(
        [random.bits(), random.bits()],
        [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]
    );
}

#[test]
fn draws_are_even_and_in_range() {
    let mut random = Random::new(1);
    let mut counts = [0; 6];
    for _ in 0..6000 {
        counts[random.below(6) as usize] += 1;
    }
    assert!(
        counts.iter().all(|count| (900..1100).contains(count)),
        "{counts:?}"
    );
    assert!((900..1100).contains(&(0..4000).filter(|_| random.chance(0.25)).count()));
    assert!((0..100).all(|_| random.chance(1.0) && !random.chance(0.0)));
    assert_eq!(
        (random.pick(&[7]), random.pick::<u8>(&[])),
        (Some(&7), None)
    );
}

#[test]
fn a_shuffle_reaches_every_order() {
    let mut random = Random::new(2);
    let shuffled = |_| {
        let mut items = [1, 2, 3, 4];
        random.shuffle(&mut items);
        items
    };
    assert_eq!((0..500).map(shuffled).collect::<BTreeSet<_>>().len(), 24);
}
