//! FEN, and the positions that are refused.

use xiangqi_rules::xiangqi::{Position, Setup};
use xiangqi_rules::{Defect, Game, GameKind};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

#[test]
fn the_standard_start_is_written_with_six_fields() {
    assert_eq!(Position::start().fen(), START);
}

#[test]
fn other_dialects_of_fen_are_read() {
    let placement = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for rest in ["", " r", " w - -", "  w 0 1\n", " w - - 0 0"] {
        assert_eq!(format!("{placement}{rest}").parse::<Position>().unwrap().fen(), START, "{rest}");
    }
}

#[test]
fn malformed_text_is_refused() {
    for fen in [
        "",
        "3k5/9/9/9/9/9/9/9/4K4 w",
        "3k5/9/9/9/9/9/9/9/9/9/4K4 w",
        "3k4/9/9/9/9/9/9/9/9/4K4 w",
        "3k6/9/9/9/9/9/9/9/9/4K4 w",
        "3k5p/9/9/9/9/9/9/9/9/4K4 w",
        "3k5/09/9/9/9/9/9/9/9/4K4 w",
        "3k4q/9/9/9/9/9/9/9/9/4K4 w",
        "3k5/9/9/9/9/9/9/9/9/4K4 x",
        "3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1",
        "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 99999999999",
        "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 moves",
    ] {
        assert_eq!(fen.parse::<Setup>().unwrap_err().defect(), Defect::MalformedFen, "{fen}");
    }
}

#[test]
fn pieces_are_counted_even_when_restoring() {
    for (fen, defect, words) in [
        ("9/9/9/9/9/9/9/9/9/4K4", Defect::MissingKing, "Black has no king"),
        ("3k5/9/9/9/9/9/9/9/4K4/4K4", Defect::TooManyPieces, "Red has 2 kings, on e0, e1"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4", Defect::TooManyPieces, "Red has 3 rooks"),
    ] {
        let error = Game::restore(GameKind::Xiangqi, fen).unwrap_err();
        assert_eq!(error.defect(), defect);
        assert!(error.to_string().starts_with(words), "{error}");
        assert_eq!(Game::new(GameKind::Xiangqi, Some(fen)), Err(error));
    }
}

#[test]
fn an_impossible_position_is_refused_by_name_but_can_be_restored() {
    for (fen, defect, words) in [
        ("3k5/9/9/9/9/9/9/9/9/1B2K4 r", Defect::UnreachablePoint, "Red's elephant on b0"),
        ("2k6/9/9/9/9/9/9/9/9/4K4", Defect::UnreachablePoint, "Black's king on c9"),
        ("3ka4/9/9/9/9/9/9/9/9/4K4", Defect::UnreachablePoint, "Black's advisor on e9"),
        ("3k5/9/9/9/9/9/9/P8/9/4K4", Defect::UnreachablePoint, "Red's pawn on a2"),
        ("3k5/9/9/9/1p7/9/9/9/9/4K4", Defect::UnreachablePoint, "Black's pawn on b5"),
        ("3k5/9/9/p8/p8/9/9/9/9/4K4", Defect::DoubledPawns, "Black's pawns on a6 and a5"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", Defect::KingsFacing, "Red's king on e0 faces"),
        (
            "R2k5/9/9/9/9/9/9/9/9/4K4 w",
            Defect::OpponentInCheck,
            "Black's king on d9 is in check from the rook",
        ),
    ] {
        let error = Game::new(GameKind::Xiangqi, Some(fen)).unwrap_err();
        assert_eq!(error.defect(), defect, "{fen}");
        assert!(error.to_string().starts_with(words), "{error}");
        assert!(error.facts().contains(&("defect", defect.name().to_owned())));
        assert!(Game::restore(GameKind::Xiangqi, fen).is_ok(), "{fen}");
    }
}
