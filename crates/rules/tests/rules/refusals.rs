//! Each illegal move names the rule that it breaks.

use xiangqi_rules::{Game, GameKind, MoveError, Rule};

fn refusal(fen: Option<&str>, text: &str) -> MoveError {
    Game::new(GameKind::Xiangqi, fen).unwrap().judge(text).unwrap_err()
}

fn assert_breaks(fen: Option<&str>, rule: Rule, moves: &str) {
    for text in moves.split(' ') {
        let error = refusal(fen, text);
        assert_eq!(error.rule(), rule, "{text}: {error}");
    }
}

#[test]
fn from_the_start() {
    for (rule, moves) in [
        (Rule::MoveUnreadable, " h2 h2e2e j2e2 a1a10 炮二平 炮十平五 中炮平五 C0=5 61+1"),
        (Rule::NoSuchPiece, "e4e5 炮三平五 前炮进一 15+1"),
        (Rule::NotYourPiece, "h7e7"),
        (Rule::OffBoard, "车一退一 C2+9"),
        (Rule::OwnPieceOnTarget, "a0b0 h2b2 车九进三"),
        (Rule::WrongShape, "a0a0 a0b1 b0b1 e3e5 d0d1 c0d1 马二平三 H2+5 A4+4 C2=2"),
        (Rule::PathBlocked, "a0a5 b2b8 R1+5"),
        (Rule::HorseLegBlocked, "b0d1 马二进四"),
        (Rule::CannonNeedsOneScreen, "b2b7 炮二进五"),
        (Rule::PawnCannotRetreat, "e3e2 P5-1"),
        (Rule::PawnCannotMoveSideways, "e3d3 兵五平六"),
    ] {
        assert_breaks(None, rule, moves);
    }
}

#[test]
fn in_endings() {
    for (fen, rule, moves) in [
        ("3k5/9/9/9/9/9/9/9/3n5/2B2K3 w", Rule::ElephantEyeBlocked, "c0e2 E7+5"),
        ("3k5/9/9/9/9/2B6/9/9/9/4K4 w", Rule::ElephantCannotCrossRiver, "c4e6 相七进五"),
        ("4k4/9/9/9/9/9/9/3A5/9/5K3 w", Rule::LeavesPalace, "f0g0 d2e3 K4=3"),
        ("r2k5/9/9/p8/9/9/P8/9/9/C3K4 w", Rule::CannonNeedsOneScreen, "a0a9"),
        ("3k5/9/9/9/4r4/9/9/9/4N4/4K4 w", Rule::KingInCheck, "e1c2 马五进七"),
        ("3k5/9/9/9/4c4/9/9/9/R8/4K4 w", Rule::KingInCheck, "a1e1"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w", Rule::KingsFacing, "e0d0 帅五平六"),
        ("4k4/9/9/9/9/9/9/9/4N4/4K4 w", Rule::KingsFacing, "e1c2"),
    ] {
        assert_breaks(Some(fen), rule, moves);
    }
}

#[test]
fn of_two_pieces_the_one_that_comes_closest_is_explained() {
    let error = refusal(Some("3k5/9/9/9/9/2B6/9/9/3n5/2B2K3 w"), "相七进五");
    assert_eq!(error.rule(), Rule::ElephantEyeBlocked);
}

#[test]
fn a_refusal_has_a_sentence_a_name_and_facts() {
    let error = refusal(None, "b0d1");
    assert_eq!(
        error.to_string(),
        "The horse on b0 cannot reach d1: its leg is blocked by the elephant on c0."
    );
    assert_eq!(error.rule().name(), "HORSE_LEG_BLOCKED");
    let facts =
        [("piece", "horse"), ("from", "b0"), ("to", "d1"), ("blocker", "elephant"), ("blocker_square", "c0")];
    assert_eq!(error.facts(), facts.map(|(key, value)| (key, value.to_owned())));
}

#[test]
fn a_move_into_check_names_the_attacker() {
    assert_eq!(
        refusal(Some("3k5/9/9/9/4r4/9/9/9/4N4/4K4 w"), "e1c2").to_string(),
        "The horse on e1 cannot move to c2: the king on e0 would be in check from the rook on e5."
    );
}
