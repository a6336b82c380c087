//! What `novelty` does beyond the suite: it is strong without help, shortens, and shares its work.

use statewalk::engines::{Bfs, Novelty};
use statewalk::{Engine, Limits, Search, SearchProblem, unweighted_problem};

/// English peg solitaire, with a bit for each cell of a 7 × 7 square.
struct Pegs {
    /// The two pegs and the hole of each jump.
    jumps: Vec<(u64, u64)>,
    full: u64,
}

const CENTRE: u64 = 1 << 24;

impl Pegs {
    fn new() -> Self {
        let bit = |row: i32, column: i32| {
            let is_arm = |along, across| (0..7).contains(&along) && (2..5).contains(&across);
            (is_arm(row, column) || is_arm(column, row)).then(|| 1_u64 << (row * 7 + column))
        };
        let (mut jumps, mut full) = (Vec::new(), 0);
        for (row, column) in (0..49).map(|cell| (cell / 7, cell % 7)) {
            full |= bit(row, column).unwrap_or(0);
            for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
                let line = [0, 1, 2].map(|steps| bit(row + down * steps, column + right * steps));
                if let [Some(from), Some(over), Some(to)] = line {
                    jumps.push((from | over, to));
                }
            }
        }
        Self { jumps, full }
    }
}

impl SearchProblem for Pegs {
    type State = u64;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [self.full ^ CENTRE]
    }

    fn is_goal(&self, &pegs: &u64) -> bool {
        pegs == CENTRE
    }

    fn successors(&self, &pegs: &u64, mut emit: impl FnMut((), u64, u32)) {
        for &(two, hole) in &self.jumps {
            if pegs & (two | hole) == two {
                emit((), pegs ^ two ^ hole, 1);
            }
        }
    }
}

#[test]
fn peg_solitaire_is_solved_with_only_its_rules() {
    // Breadth-first search would expand all 187,636,299 positions.
    let (pegs, limits) = (Pegs::new(), Limits::new().expanded(400_000));
    let report = Search::new(&pegs).limits(&limits).run(&mut Novelty::new());
    assert_eq!(report.unwrap().cost(), Some(31));
}

#[test]
fn a_detour_is_cut_out() {
    // The heuristic leads along the edges, and a diagonal step is as cheap as any.
    let steps = |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1), (x + 1, y + 1)];
    let inside = |cell: &_| steps(cell).into_iter().filter(|&(x, y)| x <= 30 && y <= 30);
    let field = unweighted_problem((0, 0), inside, |&cell| cell == (30, 30))
        .with_heuristic(|&(x, y)| u32::from(x != 30 && y != 0));
    let report = Novelty::new().solve(&field).unwrap();
    assert_eq!(report.cost(), Bfs::new().solve(&field).unwrap().cost());
    assert_eq!(
        report.stats().iterations,
        2,
        "the first route, and the shortened one"
    );
}

#[test]
fn any_number_of_threads_finds_the_same_route() {
    let next = |&n: &u32| [n * 31 % 1_000_003, (n + 977) % 1_000_003];
    let scattered = unweighted_problem(1, next, |&n| n == 654_321);
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let report = pool.unwrap().install(|| Novelty::new().solve(&scattered));
        let report = report.unwrap();
        (
            report.solution().unwrap().route().states().to_vec(),
            report.stats().expanded,
        )
    });
    assert!(alone.1 > 60_000, "the rounds were too short to share");
    assert_eq!(alone, shared);
}
