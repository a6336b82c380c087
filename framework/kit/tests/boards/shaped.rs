use std::fmt::Write;

use statewalk_kit::prelude::*;

use crate::at;

fn legend() -> Legend {
    Legend::new().wall('#').floor('.').start('S').goal('E')
}

fn read(shape: Shape, text: &str) -> Result<Vec<Lattice<char>>, String> {
    let mut boards = Vec::new();
    let end = shape.read(&legend(), &mut Input::from_text("in", text), |board| {
        assert_eq!(board.lattice[board.start], 'S');
        boards.push(board.lattice);
        Ok(())
    });
    end.map(|()| boards).map_err(|error| error.to_string())
}

/// The fewest steps from `S` to `E` on each board.
fn answers(shape: Shape, text: &str) -> Vec<Option<u32>> {
    let answer = |board: &Lattice<char>| {
        let distances = board.distances(board.grid().find(&'S'), |&cell| cell != '#');
        distances[board.grid().find(&'E').unwrap()]
    };
    read(shape, text).unwrap().iter().map(answer).collect()
}

fn shapes() -> Vec<Shape> {
    let flat = [Shape::SQUARE, Shape::WALLED, Shape::HEXAGONAL];
    let edges = [flat, flat.map(Shape::wrapping)].concat();
    edges
        .into_iter()
        .flat_map(|it| [it, it.with_floors()])
        .collect()
}

fn generated(shape: Shape, seed: u64, count: u64) -> String {
    let (request, mut text) = (Generation::new(count).with_size(4, 5), Vec::new());
    let random = &mut Random::new(seed);
    shape
        .generate(&legend(), &[('#', 0.2)], &request, random, &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn thin_walls_read_alike_at_any_width() {
    let drawings = [
        "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+\n",
        "+--+--+\n|S | E|\n+  +  +\n|. . .|\n+--+--+\n"
            .replace(". . .", ".   .")
            .as_str(),
        "Maze 1\n  +---+---+\n  | S | E |\n  |   |   |\n  |       |  // a hall\n  + - + - +\n",
    ]
    .map(|text| read(Shape::WALLED, text).unwrap());
    assert!(drawings.iter().all(|it| *it == drawings[0]));
    assert_eq!(
        answers(Shape::WALLED, &drawings[0][0].to_string()),
        [Some(3)]
    );
}

#[test]
fn a_gap_in_the_rim_leads_round_only_if_the_far_side_has_one_too() {
    let ring = |row| format!("+-+-+-+\n{row}\n+-+-+-+\n");
    assert_eq!(
        answers(Shape::WALLED.wrapping(), &ring(" S|.|E")),
        [Some(1)]
    );
    assert_eq!(answers(Shape::WALLED.wrapping(), &ring(" S|.|E|")), [None]);
    assert_eq!(answers(Shape::WALLED, &ring(" S|.|E")), [None]);
    assert!(!read(Shape::WALLED, &ring(" S . E|")).unwrap()[0].has_wall(at(0, 0), Direction::Left));
}

#[test]
fn hexagons_touch_as_they_are_drawn() {
    for (text, answer) in [
        ("# S\n E #\n", Some(1)),
        (" # S\nE #\n", None),
        ("  S\n . #\n# . E\n", Some(3)),
        ("S . .\n . . .\n  . . E\n", Some(4)),
    ] {
        assert_eq!(answers(Shape::HEXAGONAL, text), [answer], "{text}");
    }
}

#[test]
fn floors_are_told_from_boards_by_gaps_titles_or_headers() {
    for text in [
        "S.\n##\n\n#.\n#E\n\n\nS#\n\nE#\n",
        "2 2 2\nS.\n##\n\n#.\n#E\n\n2 1 2\nS#\n\nE#\n\n0 0 0\n",
        "Floor 1\nS.\n##\nFloor 2\n#.\n#E\n\nFloor 1\nS #\n\n\nFloor 2\nE #\n",
        "Tower A\nS.\n##\n\n// the roof\n#.\n#E\n\nTower B\nS#\n\nE#",
    ] {
        assert_eq!(
            answers(Shape::SQUARE.with_floors(), text),
            [Some(3), Some(1)],
            "{text}"
        );
    }
}

#[test]
fn each_slip_is_an_error_at_its_place() {
    let (walled, hexagonal, floors) =
        (Shape::WALLED, Shape::HEXAGONAL, Shape::SQUARE.with_floors());
    for (shape, text, message) in [
        (
            walled,
            "+--+--+\n|S  |E|\n+--+--+\n",
            "2:5: '|' is out of line",
        ),
        (
            walled,
            "+-----+\n|S . E|\n+-----+\n",
            "2:4: a second symbol",
        ),
        (walled, "+-+-+\n|S E|\n", "2:1: the board ends without"),
        (walled, "+-+-+\n|S E|.\n+-+-+\n", "2:6: this is outside"),
        (walled, "+-+-+\n|S\tE|\n+-+-+\n", "2:3: "),
        (walled, "S.E\n", "1:1: the top line needs"),
        (
            hexagonal,
            "S . .\n. . E\n",
            "2:1: this hexagon is out of line",
        ),
        (hexagonal, "S.E\n", "1:2: this hexagon is out of line"),
        (hexagonal, "S . .\n . x E\n", "2:4: x is not a cell"),
        (hexagonal.wrapping(), "S E\n", "1:1: hexagons that wrap"),
        (
            floors,
            "S.\n..\n\n.E\n",
            "4:1: this floor has 1 line, not 2",
        ),
        (floors, "S.\n\n.E.\n", "3:1: the row has 3 cells, not 2"),
        (floors, "SE\n\nSE\n", "3:1: a second start"),
        (floors, "S.\n\n\n.E\n", "1:1: the board has no goal"),
        (
            floors,
            "3 1 2\nS.\n\n.E\n",
            "1:1: the board under this header has 2 floors",
        ),
        (hexagonal, "X X X X\n S . E\n", "1:1: X is not a cell"),
        (
            hexagonal.with_floors(),
            "S . E\n\nX X .\n",
            "3:1: X is not a cell",
        ),
        (floors, "Only a title\n", "holds no board"),
    ] {
        let error = read(shape, text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_faulty_board_keeps_the_numbers_of_the_others() {
    let text = "S.\n\n.E\n\n\nSx\n\n.E\n\n\nS#\n\nE#\n";
    let (mut input, mut widths) = (
        Input::from_text("in", text).on_fault(|_| Ok(())),
        String::new(),
    );
    let end = Shape::SQUARE
        .with_floors()
        .read(&legend(), &mut input, |board| {
            write!(widths, "{}", board.lattice).unwrap();
            Ok(())
        });
    assert!(end.is_ok());
    assert_eq!(widths, "S.\n\n.E\n\nS#\n\nE#\n\n");
}

#[test]
fn every_shape_reads_back_what_it_generates() {
    for shape in shapes() {
        let text = generated(shape, 1, 5);
        let boards = read(shape, &text).unwrap();
        let drawn: Vec<_> = boards.iter().map(Lattice::to_string).collect();
        assert_eq!((boards.len(), drawn.join("\n")), (5, text.clone()));
        assert_eq!(boards[0].floors(), if shape.has_floors() { 3 } else { 1 });
        assert_eq!(read(shape, &text.replace('\n', " \r\n")).unwrap(), boards);
    }
}

/// A character that is no symbol, put in place of any other, never passes in silence.
#[test]
fn a_stray_character_anywhere_is_an_error() {
    for shape in shapes() {
        let text = generated(shape, 2, 1);
        for (index, _) in text.match_indices(|it| it != '\n') {
            for stray in ["x", "?"] {
                let damaged = [&text[..index], stray, &text[index + 1..]].concat();
                assert!(read(shape, &damaged).is_err(), "{damaged}");
            }
        }
    }
}

#[test]
fn no_mangled_drawing_panics() {
    let mut random = Random::new(5);
    for shape in shapes() {
        let text = generated(shape, 3, 2).into_bytes();
        let mut refused = 0;
        for _ in 0..300 {
            let mut damaged = text.clone();
            let start = random.below(text.len().try_into().unwrap()) as usize;
            let end = text.len().min(start + random.below(30) as usize);
            let insert = random
                .pick(&["", "\n", " ", "+", "|", ",", "\n\n", "3 3\n"])
                .unwrap();
            damaged.splice(start..end, insert.bytes());
            refused += usize::from(read(shape, str::from_utf8(&damaged).unwrap()).is_err());
        }
        assert!(refused > 100, "{shape:?} refused only {refused}");
    }
}
