//! Times reading and writing one PGN of 1,000 games and one of 10,000, to show that the cost is linear.

use std::error::Error;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use xiangqi_records::{Format, Record, read, write};
use xiangqi_rules::Notation;
use xiangqi_rules::xiangqi::{Position, Setup};

const PLIES: usize = 80;
const FORMAT: Format = Format::Pgn(Notation::Chinese);

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = StdRng::seed_from_u64(1);
    let games = (0..1_000).map(|_| random_game(&mut rng)).collect::<Result<Vec<_>, _>>()?;
    let thousand = write(&games, FORMAT, None)?.bytes;
    let (small, large) = (measure(&thousand)?, measure(&thousand.repeat(10))?);
    let ratio = |index: usize| large[index].div_duration_f64(small[index]);
    println!("ratio: read {:.1}, write {:.1}", ratio(0), ratio(1));
    Ok(())
}

fn random_game(rng: &mut StdRng) -> Result<Record, Box<dyn Error>> {
    let (mut record, mut position, mut node) = (Record::new(Setup::start()), Position::start(), Record::ROOT);
    for _ in 0..PLIES {
        let Some(&played) = position.legal_moves().choose(rng) else { break };
        node = record.add_move(node, xiangqi_rules::Move::Xiangqi(played))?;
        position.play(played)?;
    }
    Ok(record)
}

/// The best of three times to read `pgn`, and to write it again.
fn measure(pgn: &[u8]) -> Result<[Duration; 2], Box<dyn Error>> {
    let (mut reading, mut writing, mut games) = (Duration::MAX, Duration::MAX, 0);
    for _ in 0..3 {
        let started = Instant::now();
        let records = read(pgn)?.records;
        reading = reading.min(started.elapsed());
        let started = Instant::now();
        write(&records, FORMAT, None)?;
        writing = writing.min(started.elapsed());
        games = records.len();
    }
    println!("{games} games, {} bytes: read {reading:.2?}, write {writing:.2?}", pgn.len());
    Ok([reading, writing])
}
