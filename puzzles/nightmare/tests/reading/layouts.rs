//! Ways to write good mazes.

use statewalk_kit::Layout;

use crate::{JUDGE, SAMPLE, read, read_as};

#[track_caller]
fn assert_reads(text: &str, mazes: &[&str]) {
    let reading = read(text);
    assert!(
        reading.mazes == mazes && reading.is_clean(),
        "{text:?} {reading:#?}"
    );
}

#[track_caller]
fn assert_ends(text: &str, mazes: &[&str], cause: &str) {
    let reading = read(text);
    let error = reading.error.as_ref().map(ToString::to_string);
    assert!(
        reading.mazes == mazes && error.is_some_and(|it| it.contains(cause)),
        "{text:?} {reading:#?}"
    );
}

#[test]
fn numbers_may_be_wrapped_at_any_width_with_or_without_a_count() {
    let numbers: Vec<&str> = JUDGE.split_whitespace().collect();
    for skipped in 0..2 {
        for width in 1..=numbers.len() {
            let lines: Vec<_> = numbers[skipped..]
                .chunks(width)
                .map(|line| line.join(" "))
                .collect();
            assert_reads(&lines.join("\n"), &SAMPLE);
        }
    }
}

#[test]
fn headers_may_share_a_line_and_rows_may_be_split_or_joined() {
    let maze = ["2111/1113"];
    assert_reads("1 2 4\n2 1 1 1\n1 1 1 3", &maze);
    assert_reads("1\n2 4\n2 1 1\n1\n1 1 1\n3", &maze);
    assert_reads("1\n2 4\n2 1 1 1 1 1 1 3", &maze);
    assert_reads("1\n2\n4\n2 1 1 1\n1 1 1 3", &maze);
    assert_reads("1 2 4 2111 1113", &maze);
    assert_reads("1\n2 4\nThe maze:\n\n2 1 1 1\n1 1 1 3", &maze);
    assert_reads("1\n1 3\n2\n1\n3", &["213"]);
}

#[test]
fn mazes_of_one_or_two_columns_are_read_in_every_layout() {
    assert_reads("1\n3 1\n2\n1\n3", &["2/1/3"]);
    assert_reads("3 1\n2\n1\n3", &["2/1/3"]);
    assert_reads("2\n1\n3", &["2/1/3"]);
    assert_reads("0\n2\n3", &["0/2/3"]);
    assert_reads(
        "2\n2 2\n2 1\n1 3\n3 2\n0 0\n2 1\n1 3",
        &["21/13", "00/21/13"],
    );
    assert_reads("2 2\n2 1\n1 3", &["21/13"]);
    assert_reads("2 2\n02\n03", &["02/03"]);
    assert_reads("2 1\n1 3", &["21/13"]);
    assert_reads("0 0\n2 3", &["00/23"]);
    assert_reads("21\n13", &["21/13"]);
}

#[test]
fn bare_grids_that_begin_like_a_header_are_grids() {
    assert_reads("2 3", &["23"]);
    assert_reads("2 1 3", &["213"]);
    assert_reads("213", &["213"]);
    assert_reads("2 3\n1 1\n1 1", &["23/11/11"]);
    assert_reads("1 1 2\n1 1 1\n1 1 3", &["112/111/113"]);
    assert_reads("1 1 3 2\n1 3 1 1", &["1132/1311"]);
    assert_reads("0 0 0\n2 1 3", &["000/213"]);
    assert_reads("0001\n2113", &["0001/2113"]);
}

#[test]
fn a_file_with_two_readings_says_so_and_an_option_settles_it() {
    let (judge_or_bare, sized_or_bare) = ("1 1 3\n2 1 3", "1 4 2\n1 1 3");
    assert_ends("1 3 4\n2 1 1\n1 1 1\n1 1 1\n1 1 3", &[], "two ways");
    assert_ends(judge_or_bare, &[], "--set layout=bare");
    assert!(
        read(sized_or_bare)
            .error
            .unwrap()
            .cause()
            .contains("--set layout=sized")
    );
    for (text, layout, maze) in [
        (judge_or_bare, Layout::Counted, "213"),
        (judge_or_bare, Layout::Bare, "113/213"),
        (sized_or_bare, Layout::Sized, "2113"),
        (sized_or_bare, Layout::Bare, "142/113"),
        ("1\n3 2\n2 1 1\n1 1 3", Layout::ColumnsFirst, "211/113"),
        ("1\n3 2\n2 1 1\n1 1 3", Layout::Flow, "21/11/13"),
    ] {
        let reading = read_as(text, layout);
        assert!(
            reading.mazes == [maze] && reading.is_clean(),
            "{layout:?} {reading:?}"
        );
    }
}

#[test]
fn titles_and_comments_are_skipped_in_every_layout() {
    let titles = [
        "Sample Input",
        "Case 1:",
        "Case #2",
        "Maze 2",
        "HDU 1072",
        "HDU1072",
        "P2802",
        "P2802 回家",
        "第1组",
        "迷宫",
        "Лабиринт 3",
        "# 3 3 3",
        "# 1",
        "#1",
        "// 1 1 1",
        "---",
        "```",
        "== 2 ==",
        "2024-01-05",
        "Exported 2024-01-05 10:11:12",
        "Test 1 of 3",
        "A,B,C",
        "3 mazes",
        "sep=;",
        "1:",
        "[1]",
    ];
    for title in titles {
        for (count, header) in [("2\n", "2 3\n"), ("", "2 3\n"), ("", "")] {
            for rows in ["2 1 1\n1 1 3\n", "211\n113\n"] {
                let case = format!("{title}\n{header}{rows}");
                assert_reads(
                    &format!("{title}\n{count}{case}{case}{title}"),
                    &["211/113"; 2],
                );
            }
        }
    }
    assert_reads(
        "1 # cases\n2 3 // size\n2 1 1 # top\n# a note\n1 1 3",
        &["211/113"],
    );
}

#[test]
fn blank_lines_may_follow_every_line() {
    assert_reads(&JUDGE.replace('\n', "\n\n"), &SAMPLE);
    assert_reads("2 1 1\n\n1 1 3\n", &["211/113"]);
    assert_reads("211\n\n113\n\n\n\n32\n\n11\n", &["211/113", "32/11"]);
    assert_reads("213\n\n312\n", &["213", "312"]);
}

#[test]
fn spreadsheets_may_quote_pad_and_add_decimals() {
    let maze = ["211/113"];
    assert_reads("sep=;\n\"2\";\"1\";\"1\"\n\"1\";\"1\";\"3\"\n;;\n", &maze);
    assert_reads("1.0,,\n2.0,3.0,\n2.0,1.0,1.0\n1.0,1.0,3.0", &maze);
    assert_reads(",,,\n,2,1,1\n,1,1,3", &maze);
    assert_reads("\"2 1 1\"\n\"1 1 3\"", &maze);
    assert_reads("２，１，１\n１，１，３", &maze);
}

#[test]
fn a_count_may_stand_above_bare_grids() {
    assert_reads("2\n\n211\n113\n\n23\n", &["211/113", "23"]);
    assert_reads("1\n2 1 1\n1 1 3\n", &["211/113"]);
}

#[test]
fn a_header_of_zeros_ends_the_cases() {
    assert_reads("1 2\n2 3\n0\n", &["23"]);
    assert_reads(&format!("{JUDGE}0 0\n"), &SAMPLE);
    assert_ends(
        "1 2\n2 3\n0 0\n1 2\n2 3",
        &["23"],
        "in:4:1: a header of zeros ended the cases",
    );
}

#[test]
fn pasted_answers_need_their_heading() {
    let tail = "\nSample Output\n4\n-1\n13\n";
    assert_reads(&format!("{JUDGE}{tail}"), &SAMPLE);
    assert_reads(&format!("{}{tail}", &JUDGE[2..]), &SAMPLE);
    assert_ends(
        &format!("211\n113{tail}"),
        &["211/113"],
        "in:5:1: this line could be a case",
    );
    assert_ends(
        &format!("{JUDGE}\n4\n-1\n13"),
        &SAMPLE,
        "put the line Output above",
    );
}

#[test]
fn every_input_block_of_a_pasted_page_is_read() {
    for (input, output) in [
        ("Input", "Output"),
        ("Sample Input 1", "Sample Output 1"),
        ("### 输入 #1", "### 输出 #1"),
        ("inputCopy", "outputCopy"),
    ] {
        for block in ["1\n2 3\n2 1 1\n1 1 3", "2 3\n211\n113", "2 1 1\n1 1 3"] {
            let sample = format!("{input}\n{block}\n{output}\n3\nGo right, then down.\n\n");
            assert_reads(&sample.repeat(3), &["211/113"; 3]);
        }
    }
    assert_reads(&format!("Input\n{JUDGE}").repeat(2), &SAMPLE.repeat(2));
}

#[test]
fn a_pasted_page_hides_no_maze_and_numbers_its_cases_throughout() {
    let page = "Input\n213\nOutput\n2\n\nExample\n2113\n\nInput\n23\nOutput\n1\n";
    assert_ends(page, &["213"], "in:7:1: this line could be a case");
    let error = read("Input\n213\nOutput\n2\nInput\n1\n2 2\n2 3\n")
        .error
        .unwrap();
    assert!(error.cause().starts_with("case 2 ends"), "{error}");
}

#[test]
fn a_low_count_on_one_line_is_an_error_too() {
    assert_ends(
        &format!("2{}", JUDGE[1..].replace('\n', " ")),
        &SAMPLE[..2],
        "2 cases announced, and more follows",
    );
    assert_ends(
        &format!("2{}", JUDGE[1..].replace(' ', "\n")),
        &SAMPLE[..2],
        "2 cases announced, and more follows",
    );
}

#[test]
fn a_cell_moved_to_the_next_row_is_refused_unless_cells_may_flow() {
    let text = "1\n3 3\n2 1 1\n1 1\n1 1 1 3";
    assert_ends(text, &[], "in:4:1: the row has 2 cells");
    assert_ends(text, &[], "--set layout=flow");
    assert_eq!(read_as(text, Layout::Flow).mazes, ["211/111/113"]);
}

#[test]
fn a_spreadsheet_may_pad_a_narrow_maze() {
    assert_reads("2,1,1,\n1,1,3,\n,,,\n2,1,,\n1,3,,\n", &["211/113", "21/13"]);
}

#[test]
fn a_maze_may_be_a_list_from_source_code() {
    for text in [
        "[[2,1,1],[1,1,3]]",
        "maze = [\n  [2, 1, 1],\n  [1, 1, 3],\n]",
        "np.array([[2 1 1]\n [1 1 3]])",
        "int[][] maze = {{2, 1, 1}, {1, 1, 3}};",
        "Input: grid = [\"211\",\"113\"]",
        "['211',\n '113']",
        "[['2','1','1'],['1','1','3']] # mine",
    ] {
        assert_reads(&format!("{text}\n{text}\n"), &["211/113"; 2]);
    }
    assert_reads("2\n[[2,1],[1,3]]\n[[2,3]]", &["21/13", "23"]);
    assert_ends("[[2,1,1],[1,3]]", &[], "in:1:11: the row has 2 cells");
    assert_ends("[\"211\",\"1x3\"]", &[], "in:1:10: x is not a cell");
}

#[test]
fn a_slip_in_a_list_never_makes_a_title_of_it() {
    for slip in [
        "[[0, 2#, [1, 1], [3, 1]]",
        "[['2', '1'], O['1', '3']]",
        "Maze 2 [[2, 1], [1, 3]]",
    ] {
        assert_ends(&format!("[[2, 3]]\n\n{slip}"), &["23"], "in:3:");
    }
}

#[test]
fn a_later_case_may_flow_although_the_first_has_rows() {
    for later in [
        "2 3\n2 1 1 1 1 3",
        "2 3 2 1 1 1 1 3",
        "2 3\n2\n1\n1\n1\n1\n3",
        "2 3\n2 1 1 1\n1 3",
    ] {
        let text = format!("3\n2 2\n2 1\n1 3\n{later}\n1 2\n3 2\n");
        assert_reads(&text, &["21/13", "211/113", "32"]);
    }
}

#[test]
fn lines_that_could_be_rows_with_a_slip_do_not_flow() {
    let wrapped = "2 2\n2 1\n1 3\n1 4\n2 1\n1 3\n";
    assert_ends(wrapped, &["21/13"], "--set layout=flow");
    assert_eq!(read_as(wrapped, Layout::Flow).mazes, ["21/13", "2113"]);
    assert_ends("2 1 2 2 3 next 1 2 3 2", &["23"], "not \"next\"");
    assert_ends("2 3\nMap\n430\n120\n", &[], "two ways");
}

#[test]
fn a_swapped_header_or_a_slip_is_refused_after_a_case_that_flows() {
    let slip = "2\n2 3\n2 1 1 1 1 3\n3 3\n2 0 3 1\n1 1\n1 1 1\n";
    assert_ends(slip, &["211/113"], "in:5:1: the row has 4 cells");
    assert_ends(
        "2\n2 3\n2 1 1 1 1 3\n3 2\n2 0 3\n1 1 1\n",
        &["211/113"],
        "swapped",
    );
}

#[test]
fn a_later_fault_does_not_change_the_layout_of_a_sound_grid() {
    assert_ends(
        "1 2\n3 1\n\n2 1 1\n1 x 3\n",
        &["12/31"],
        "in:5:3: x is not a cell",
    );
}
