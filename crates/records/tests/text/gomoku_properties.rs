//! Random gomoku records, written, damaged and read.

use std::slice;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use xiangqi_records::{Format, GameResult, Nag, Record, read, write};
use xiangqi_rules::gomoku::{Position, Rules, Size};
use xiangqi_rules::{Reason, Seat};

const FORMATS: [Format; 4] = [Format::Json, Format::Sgf, Format::Psq, Format::Pos];
const TEXTS: [&str; 7] = ["许银川", "a]b\\", " (;B[aa]) ", "x\n[Red \"y\"]", "\u{1b}[2J", "[DhtmlXQ]", ""];

fn record(rng: &mut StdRng) -> Record {
    let rich = rng.random_bool(0.6);
    let size = Size::new(if rich { rng.random_range(9..=20) } else { 15 }).unwrap();
    let mut start = Position::empty(Rules { size, exact_five: rich && rng.random() });
    let points: Vec<_> = size.points().collect();
    if rich && rng.random() {
        for &point in points.sample(rng, 3) {
            start.set_stone(point, Seat::BOTH.choose(rng).copied());
        }
        start.set_turn(*Seat::BOTH.choose(rng).unwrap());
    }
    let (mut record, mut node) = (Record::new(start), Record::ROOT);
    let timed = rng.random_bool(0.3);
    for _ in 0..rng.random_range(1..25) {
        if rich && rng.random_bool(0.2) {
            record.set_comment(node, (*TEXTS.choose(rng).unwrap()).to_owned());
            if rng.random_bool(0.3) {
                record.add_nag(node, Nag::new(rng.random_range(1..20)).unwrap());
            }
            node = record.parent(node).unwrap_or(node);
        }
        let Some(&played) = record.game_at(node).unwrap().legal_moves().choose(rng) else { break };
        node = record.add_move(node, played).unwrap();
        record.set_time(node, timed.then(|| Duration::from_millis(rng.random_range(0..3))));
    }
    if rich {
        let key = *["black", "title", "room", "a]:b"].choose(rng).unwrap();
        record.tags.insert(key.to_owned(), (*TEXTS.choose(rng).unwrap()).to_owned());
        record.result = [GameResult::BlackWins, GameResult::WhiteWins, GameResult::Draw]
            .get(rng.random_range(0..4))
            .copied();
        record.reason =
            [Reason::Surrender, Reason::Timeout, Reason::Aborted].get(rng.random_range(0..4)).copied();
    }
    record
}

#[test]
fn what_is_written_reads_back_the_same_or_warns() {
    let mut rng = StdRng::seed_from_u64(6);
    for format in FORMATS {
        let mut whole = 0;
        for _ in 0..300 {
            let record = record(&mut rng);
            let Ok(written) = write(slice::from_ref(&record), format, None) else { continue };
            let back = read(&written.bytes).unwrap().records;
            if written.warnings.is_empty() {
                assert_eq!(back, [record], "{}", String::from_utf8_lossy(&written.bytes));
                whole += 1;
            }
        }
        assert!(whole >= if format == Format::Json { 300 } else { 50 }, "{format:?}: {whole}");
    }
}

#[test]
fn a_damaged_file_is_refused_in_plain_text_or_gives_a_record_that_can_be_saved() {
    let mut rng = StdRng::seed_from_u64(7);
    for format in FORMATS.into_iter().cycle().take(2_000) {
        let Ok(written) = write(&[record(&mut rng)], format, None) else { continue };
        let mut bytes = written.bytes;
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..=bytes.len());
            let end = (at + rng.random_range(0..4)).min(bytes.len());
            bytes.splice(at..end, b"()[];\\,:09azBW \n\x1b\xe8".choose(&mut rng).copied());
        }
        match read(&bytes) {
            Ok(reading) => {
                let saved = write(&reading.records, Format::Json, None).unwrap();
                assert_eq!(read(&saved.bytes).unwrap().records, reading.records);
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}
