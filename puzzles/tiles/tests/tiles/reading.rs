use statewalk_kit::{Input, ReadError, engine, read_input, read_text};
use tiles::Tiles;

fn read(text: &str) -> Result<Vec<(u8, Vec<u8>)>, ReadError> {
    let cases = read_text::<Tiles>(text, &[("heuristic", "manhattan")])?;
    let boards = cases.iter().map(Tiles::start);
    Ok(boards
        .map(|it| (it.shape().columns(), it.tiles().to_vec()))
        .collect())
}

#[test]
fn one_board_reads_the_same_however_it_is_written() {
    for text in [
        "1 2 3 4 0 6 7 5 8",
        "1 2 3\n4 _ 6\n7 5 8\n",
        "\u{feff}1,2,3\r\n4,0,6\r\n7,5,8\r\n,,\r\n",
        "Board 1\n1\t2\t3\n4\t__\t6\n7\t5\t8\nThe end",
        "# mine\n1 2 3 # top\n// middle\n4 0 6\n7 5 8",
        "```text\n1 2 3\n\n4 0 6\n,,\n7 5 8\n```",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "[\n [1, 2, 3],\n [4, 0, 6],\n [7, 5, 8]\n]",
        "| 1 | 2 | 3 |\n| 4 | _ | 6 |\n| 7 | 5 | 8 |",
        "Boards\n======\n~~~\n1 2 3\n4 0 6\n7 5 8\n~~~",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 | _ | 6 |\n|---|---|---|\n| 7 | 5 | 8 |",
        "\u{fffd}\u{fffd} 1\n1 2 3\n4 0 6\n7 5 8",
        "# 42\n3#side\n1 2 3#top\n4 x 6\n7 5 8\n",
        "3 3\n\n1 2 3\n4 X 6\n7 5 8",
        "3\n123406758",
        "1234x6758",
        "Ex 1\ncol1;col2;col3\n1;2;3\n4;0;6\n7;5;8",
        "1000. 1 2 3 4 0 6 7 5 8",
        "['1', '2', '3', '4', '_', '6', '7', '5', '8']",
        "01 02 03\n4.0 0.0 6.0\n7 5 8",
    ] {
        assert_eq!(
            read(text).unwrap(),
            [(3, vec![1, 2, 3, 4, 0, 6, 7, 5, 8])],
            "{text}"
        );
    }
}

#[test]
fn four_numbers_are_a_board_unless_a_second_row_follows() {
    let two = [(2, vec![0, 1, 2, 3]), (2, vec![3, 1, 2, 0])];
    assert_eq!(read("0 1 2 3\n3 1 2 0").unwrap(), two);
    assert_eq!(read("0 1 2 3\n4 5 6 7").unwrap(), [(4, (0..8).collect())]);
}

#[test]
fn a_count_may_stand_above_boards_that_touch() {
    let board = (3, vec![1, 2, 3, 4, 0, 6, 7, 5, 8]);
    for form in [
        "1 2 3\n4 0 6\n7 5 8\n",
        "1 2 3 4 x 6 7 5 8\n",
        "3\n1 2 3\n4 0 6\n7 5 8\n",
    ] {
        for count in 1..12 {
            let text = format!("{count}\n{}", form.repeat(count));
            assert_eq!(read(&text).unwrap(), vec![board.clone(); count], "{text}");
        }
    }
}

#[test]
fn a_count_of_two_is_no_side_of_a_board_with_four_columns() {
    let board = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n";
    assert_eq!(read(&format!("2\n{board}{board}")).unwrap().len(), 2);
}

#[test]
fn the_board_after_a_faulty_one_keeps_its_number() {
    let (near, far) = ("1 2 3\n4 5 6\n7 0 8\n", "1 2 3\n4 5 6\n0 7 8\n");
    let burns = |cells| {
        format!("2 2\nstarting positions for each tile:\n{cells}\ngoal positions:\n3\n0\n1\n2\n")
    };
    let mut texts = vec![
        "123456708\n12345670o\n123456078".to_owned(),
        ["2 0 1 3", "2 0 o 3", "0 2 1 3"].map(burns).concat(),
        burns("2 0 1 3") + "?" + &burns("2 0 1 3") + &burns("0 2 1 3"),
        format!(
            "start\n{near}goal\n123456780\nstart\n1 2 o\n3 4 5\ngoal\n{far}start\n{far}goal 123456780"
        ),
    ];
    for faulty in [
        "1 o 3\n4 5 6\n7 0 8\n",
        "1 2 3\n4 5\n7 0 8\n",
        "1 2 3\n4 5 5\n7 0 8\n",
    ] {
        texts.push([near, faulty, far].join("\n"));
        texts.push(format!("3\n{near}{faulty}{far}"));
        texts.push(format!("3\n{near}3\n{faulty}3\n{far}"));
    }
    for text in texts {
        let (sender, faults) = std::sync::mpsc::channel();
        let input = Input::from_text("in", text.as_str());
        let mut input = input.on_fault(move |error| sender.send(()).map_err(|_| error));
        let cases = read_input::<Tiles>(&mut input, &[("heuristic", "manhattan")]).expect(&text);
        let cost = |case| engine("astar").unwrap().solve(case).unwrap().cost();
        let costs: Vec<_> = cases.iter().map(cost).collect();
        assert_eq!(
            (costs, faults.try_iter().count()),
            (vec![Some(1), Some(2)], 1),
            "{text}"
        );
    }
}

#[test]
fn bad_boards_are_refused_with_the_place_and_the_cause() {
    for (text, line, column, cause) in [
        (
            "1 2 3\n4 4 0",
            2,
            3,
            "tile 4 appears twice, and tile 5 is missing",
        ),
        (
            "1 2\n3 4",
            2,
            3,
            "no tile 4, and the blank (0, _ or x) is missing",
        ),
        ("1 2 3\n4 0", 2, 1, "have 3 numbers, but this one has 2"),
        ("1 2 3\n4 o 5", 2, 3, "not a whole number"),
        ("1 2 3\n4 -5 0", 2, 3, "too small"),
        ("1 2 3\n\n1 2 3\n4 5 0", 1, 1, "stands alone"),
        ("1 2\n3 0\n1 2\n0 3", 3, 1, "blank line between boards"),
        ("1 2\n3 4\n5 6\n7 8\n9 10\n11 0", 6, 1, "at most 5 rows"),
        ("1 2 3 4 5 0", 1, 1, "has 6 numbers"),
        ("7 7 1 2 3 4 5 6 7 8 0", 1, 1, "has 11 numbers"),
        ("12345678", 1, 1, "a digit short"),
        ("4\n1 2 3 4\n5 6 7 0", 1, 1, "has 2 rows and 4 columns"),
        ("7\n1 2 3 4 5 6 7", 1, 1, "from 2 to 5"),
        ("1 2 3\n4 0 5\nrow3 7 8 6", 3, 1, "not a whole number"),
        (
            "1 2 3\n4 0 5\n7 8 6\n\neasy: 1 2 3 0",
            5,
            1,
            "not a whole number",
        ),
        ("1 2\n3 0\ngaol\n1 2\n0 3", 3, 1, "label of a goal"),
        ("1 2\n3 0\n\n# goal\n1 2\n0 3", 4, 1, "label of a goal"),
        ("start\n1 2\n3 0\nZiel\n1 2\n0 3", 5, 1, "could be the goal"),
        (
            "1 123456780\n123456708",
            2,
            1,
            "only some boards have a number",
        ),
        (
            "4\n123456780\n123456708",
            1,
            1,
            "4 boards announced, 2 found",
        ),
        (
            "1\n123456780\n123456708",
            3,
            1,
            "1 board announced, and more follows",
        ),
        ("[[1, 2], [3, 4, 5, 0]]", 1, 1, "differ in length"),
        (&"1 ".repeat(36), 1, 1, "has 36 numbers"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(line), Some(column)),
            "{error}"
        );
        assert!(error.cause().contains(cause), "{error}");
    }
    assert!(
        read("# nothing\n")
            .unwrap_err()
            .cause()
            .contains("no board")
    );
}

#[test]
fn the_samples_have_the_answers_that_they_state() {
    let costs = |text: &str| -> Vec<_> {
        let cases = read_text::<Tiles>(text, &[]).unwrap();
        cases
            .iter()
            .map(|it| engine("astar").unwrap().solve(it).unwrap().cost())
            .collect()
    };
    assert_eq!(
        costs(include_str!("../../samples/eight.txt")),
        [2, 14, 31].map(Some)
    );
    assert_eq!(
        costs(include_str!("../../samples/oblong.txt")),
        [Some(5), Some(5), Some(7), None]
    );
}
