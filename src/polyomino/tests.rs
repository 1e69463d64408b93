use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::*;
use crate::output::render::{self, Colour};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Node, Point};
use crate::trusted::kernel::holds;

fn piece(text: &str) -> Piece {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn numbers(pieces: &[Piece]) -> String {
    pieces.iter().map(Piece::number).join(" ")
}

fn free(cells: usize) -> Vec<Piece> {
    free_pieces(cells, &Budget::default()).unwrap()
}

fn is_symmetric(piece: &Piece) -> bool {
    piece.orientations(Moves::TurnsAndFlips).len() < 8
}

#[test]
fn pieces_come_in_the_order_of_their_numbers() {
    assert_eq!(numbers(&free(4)), "15 23 39 51 54");
    assert_eq!(numbers(&free(5)), "31 47 79 103 110 167 1063 1126 1249 1250 1252 2274");
    assert!(free(8).iter().map(Piece::number).is_sorted());
}

#[test]
fn the_l_tetromino_has_eight_orientations() {
    assert_eq!(numbers(&piece("547").orientations(Moves::TurnsAndFlips)), "23 71 113 116 275 547 785 802");
    assert_eq!(numbers(&piece("547").orientations(Moves::Turns)), "23 116 547 785");
}

#[test]
fn numbers_and_rows_read_back() {
    for fixed in (2..=6).flat_map(free).flat_map(|piece| piece.orientations(Moves::TurnsAndFlips)) {
        assert_eq!(piece(&fixed.number().to_string()), fixed);
        assert_eq!(piece(&(fixed.binary_rows().join("/") + "/")), fixed);
    }
    let upright = piece(&"#/".repeat(64));
    assert_eq!(piece(&upright.number().to_string()), upright);
}

#[test]
fn a_piece_is_read_however_it_is_drawn() {
    let drawings = [
        "..#/###",
        "  x\nxxx\n",
        "0000\r\n0001\r\n0111",
        "001 111",
        "0b10111",
        "00010111",
        "46",
        r"..#\n###",
        "  . . #\n  # # #",
        "⬜⬜⬛|⬛⬛⬛",
    ];
    for drawing in drawings {
        assert_eq!(numbers(&[piece(drawing)]), "23", "{drawing:?}");
    }
    assert_eq!(piece("# # #"), piece("I-tromino"));
}

#[test]
fn the_twelve_letters_name_the_twelve_pentominoes() {
    let least = |letter| piece(&format!("{letter} pentomino")).orientations(Moves::TurnsAndFlips).remove(0);
    assert_eq!("FILNPTUVWXYZ".chars().map(least).sorted().collect_vec(), free(5));
}

#[test]
fn what_is_not_a_piece_is_refused() {
    let error = |text: &str| text.parse::<Piece>().unwrap_err();
    assert_eq!(error("9"), Error::LooseNumber("9".into(), 2));
    for loose in ["#./.#", "#.#", "#\n\n#"] {
        assert_eq!(error(loose), Error::LooseDrawing, "{loose:?}");
    }
    assert_eq!(error("##/#?"), Error::NotACell('?', 2));
    for empty in ["", "0", "00", "../.."] {
        assert_eq!(error(empty), Error::NoCells);
    }
    assert_eq!(error(&"#".repeat(65)), Error::TooManyCells(Task::Draw));
    assert_eq!(error(&"7".repeat(100_000)), Error::TooManyCells(Task::Draw));
}

/// The classes of octominoes are the first to include all eight kinds.
#[test]
fn symmetries_are_named() {
    let kinds: BTreeMap<_, _> = free(8).iter().map(Piece::symmetry).counts().into_iter().collect();
    let expected = [
        ("all the symmetries of a square", 1),
        ("half-turn symmetry", 18),
        ("no symmetry", 316),
        ("one diagonal mirror line", 5),
        ("one mirror line", 23),
        ("quarter-turn symmetry", 1),
        ("two diagonal mirror lines", 1),
        ("two mirror lines", 4),
    ];
    assert_eq!(kinds, expected.into());
}

#[test]
fn the_outline_table_agrees_with_the_lists() {
    let listed = (1..=8).flat_map(free).into_group_map_by(|piece| (piece.size(), piece.outline()));
    let table = OutlineTable::up_to(8, &Budget::default()).unwrap();
    assert_eq!(table.entries().count(), listed.len());
    for (cells, outline, tally) in table.entries() {
        let pieces = &listed[&(cells, outline)];
        assert_eq!(tally.free(), pieces.len() as u64);
        assert_eq!(tally.symmetric(), pieces.iter().filter(|piece| is_symmetric(piece)).count() as u64);
    }
}

#[test]
fn quarters_share_out_all_the_pieces_of_an_outline() {
    let table = OutlineTable::up_to(10, &Budget::default()).unwrap();
    for (cells, outline, tally) in table.entries().filter(|(_, it, _)| it.height % 2 == 0 && it.width % 2 == 0) {
        for outline in [outline, Rectangle { height: outline.width, width: outline.height }] {
            let cases = Quarters::new(cells, outline, &Budget::default()).unwrap().cases;
            assert_eq!(cases.iter().map(|(_, tally)| tally.free()).sum::<u64>(), tally.free(), "{cells} in {outline}");
            assert_eq!(cases.iter().map(|(_, tally)| tally.symmetric()).sum::<u64>(), tally.symmetric());
        }
    }
}

#[test]
fn quarters_refuse_what_they_cannot_class() {
    let error = |cells, outline: &str| Quarters::new(cells, outline.parse().unwrap(), &Budget::default()).unwrap_err();
    assert!(matches!(error(8, "3x4"), Error::OddSide(_)));
    assert!(matches!(error(6, "4x4"), Error::WrongSizeForOutline(_)));
    assert!(matches!(error(17, "4x4"), Error::WrongSizeForOutline(_)));
    assert!(matches!(error(10, "4000000000x4000000000"), Error::WrongSizeForOutline(_)));
    assert_eq!(error(20, "6x6"), Error::TooManyQuartered);
}

const TABLE: &str = "n\t1\t2\t3\t4\t5\t6
1×n\t1\t1\t1\t1\t1\t1
2×2\t\t\t1\t1
2×3\t\t\t\t3\t2\t1
2×4\t\t\t\t\t3\t6
2×5\t\t\t\t\t\t5
3×3\t\t\t\t\t6\t7
3×4\t\t\t\t\t\t15
Total\t1\t1\t2\t5\t12\t35
";

/// The same table as it is after many kinds of copying.
fn pastes(table: &str) -> Vec<String> {
    let each_line = |change: &dyn Fn(&str) -> String| table.lines().map(change).join("\n");
    let padded = |pad: fn(&str) -> String| each_line(&|line| line.split('\t').map(pad).join(""));
    let mut pastes = [",", ";", " ", "  ", "    ", " | "].map(|between| table.replace('\t', between)).to_vec();
    pastes.extend([
        table.into(),
        table.replace('\n', "\r\n\r\n"),
        table.replace('\n', "\r"),
        table.replace('×', " X ").to_uppercase(),
        table.replacen("n\t", "", 1),
        table.replace("2×3", "3 by 2"),
        format!("Table 1\nPieces of up to 6 squares\n\n{table}\nThe 4×4 pieces are harder.\n4×4 is hard\n1\t2\n"),
        padded(|cell| format!("{cell:8}")),
        padded(|cell| format!("{cell:>6}")),
        padded(|cell| format!("\"{cell}\",")),
        each_line(&|line| line.split_whitespace().join(" ")),
        each_line(&|line| line.split_whitespace().join("  ").replace('×', " x ")),
        each_line(&|line| line.split('\t').map(|cell| if cell.is_empty() { "-" } else { cell }).join(" ")),
        each_line(&|line| format!("| {} |\n|---|", line.replace('\t', " | "))),
        each_line(&|line| format!("${} \\\\ \\hline", line.replacen('\t', "$\t", 1).replace('\t', " & "))),
    ]);
    pastes
}

fn faults(text: &str) -> Vec<String> {
    let comparison = Comparison::of(text, &Budget::default()).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert_eq!(comparison.absent, [], "{text}");
    let fault = |it: &compare::WrongCell| format!("{:?} {:?} {}", it.column, it.printed, it.right);
    comparison.wrong.iter().map(fault).collect()
}

#[test]
fn a_right_table_passes_however_it_is_pasted() {
    for paste in pastes(TABLE) {
        assert_eq!(faults(&paste), [""; 0], "{paste}");
    }
}

#[test]
fn each_wrong_cell_is_named_however_the_table_is_pasted() {
    for paste in pastes(&TABLE.replace("\t6\t7", "\t6").replace("15", "1?").replace("35", "34")) {
        assert_eq!(faults(&paste), [r#"Size(6) "" 7"#, r#"Size(6) "1?" 15"#, r#"Size(6) "34" 35"#], "{paste}");
    }
}

#[test]
fn our_own_table_passes_in_each_format() {
    let table = OutlineTable::up_to(10, &Budget::default()).unwrap();
    let page = table.page();
    for text in [render::text(&page, Colour::Plain), render::markdown(&page), table.csv().unwrap()] {
        assert_eq!(faults(&text), [""; 0], "{text}");
        assert_eq!(faults(&text.replace("4655", "4654")), [r#"Size(10) "4654" 4655"#]);
    }
}

#[test]
fn totals_of_rows_and_grouped_digits_are_read() {
    assert_eq!(faults("n,8,9,Total\nTotal,369,\"1,285\",1 655"), [r#"Total "1 655" 1654"#]);
}

#[test]
fn a_table_that_cannot_be_read_says_why() {
    let error = |text: &str| Comparison::of(text, &Budget::default()).unwrap_err();
    assert_eq!(error("no table here"), Error::NoTable);
    assert_eq!(error(&TABLE.replace("2×4", "2:4")), Error::StrayLine(5));
    assert_eq!(error(&TABLE.replace("\t15", "\t15\t39")), Error::StrayCell(8));
    assert_eq!(error(&TABLE.replace("Total", "Totl")), Error::StrayLine(9));
    assert_eq!(error("n 1 99\nTotal 1 2"), Error::TooManyCells(Task::Table));
}

/// The sets of board cells that are a copy of the piece, found without the use of outlines.
fn copies_on_board(orientations: &[Piece], rows: u32, columns: u32) -> u128 {
    let copies = iproduct!(0..rows, 0..columns).combinations(orientations[0].size());
    copies.filter(|cells| orientations.contains(&Piece::new(cells.iter().copied()))).count() as u128
}

/// The value of a sum of `count(x, y : ...)` terms on a small board, point by point.
fn counted(counts: &Expr, board: &Point) -> i64 {
    let points = iproduct!(counts.terms(), -1..8_i64, -1..8_i64).filter(|(term, x, y)| {
        let Node::Count(_, conditions) = term.node() else { panic!("{term} is not a count") };
        let mut point = board.clone();
        point.extend([("x".into(), (*x).into()), ("y".into(), (*y).into())]);
        conditions.iter().all(|condition| holds(condition, &[], &point, &Budget::default()).unwrap())
    });
    points.count() as i64
}

#[test]
fn placement_formulas_hold_on_their_domains_and_not_just_below() {
    let budget = Budget::default();
    for (piece, moves) in iproduct!((1..=4).flat_map(free), [Moves::None, Moves::TurnsAndFlips]) {
        // The claims are tested here, so the prover is given no time for them.
        let placements = Placements::new(&piece, moves, None, &Budget::steps(0));
        let general = &placements.general.as_ref().unwrap_or(&placements.roomy).reading;
        let roomy = &placements.roomy.reading;
        for (height, width) in [(0, 7), (1, 7), (2, 7), (7, 0), (7, 1), (7, 2), (3, 4), (4, 4)] {
            let board: Point = [("n".into(), i64::from(height).into()), ("m".into(), i64::from(width).into())].into();
            let copies = copies_on_board(&placements.orientations, height, width);
            let is_true = |chain: &Chain| holds(chain, &[], &board, &budget).unwrap();
            let is_right =
                |claim: &Claim| is_true(&Chain { first: Expr::int(copies as i64), ..claim.statement.clone() });
            assert_eq!(placements.on(Rectangle { height, width }), copies);
            assert_eq!(counted(&roomy.statement.first, &board), copies as i64);
            assert!(is_right(general));
            let is_in_domain = roomy.conditions.iter().filter_map(Condition::as_chain).all(is_true);
            assert_eq!(is_right(roomy), is_in_domain, "{roomy} at {height}×{width}");
        }
    }
}
