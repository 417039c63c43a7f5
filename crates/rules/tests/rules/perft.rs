//! The generator against published counts.

use xiangqi_rules::xiangqi::{Position, perft};

#[test]
fn move_trees_have_their_published_sizes() {
    for line in include_str!("perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let (fen, counts) = line.split_once(';').unwrap();
        let position: Position = fen.parse().unwrap();
        for (count, depth) in counts.split_whitespace().zip(1..) {
            assert_eq!(perft(&position, depth).to_string(), count, "{fen} at depth {depth}");
        }
    }
}

#[test]
fn depth_zero_counts_the_position_itself() {
    assert_eq!(perft(&Position::start(), 0), 1);
}
