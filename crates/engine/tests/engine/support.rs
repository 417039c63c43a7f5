use xiangqi_engine::{Engine, Level, Limits, Report, Stop};
use xiangqi_rules::{Game, GameKind};

pub(crate) const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

pub(crate) fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(GameKind::Xiangqi, Some(fen)).unwrap();
    for text in moves.split_whitespace() {
        game.play(text).unwrap();
    }
    game
}

pub(crate) fn engine(seed: u64) -> Engine {
    Engine::new().with_table_megabytes(1).with_seed(seed)
}

pub(crate) fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

pub(crate) fn analyse(game: &Game, limits: Limits) -> Report {
    engine(0).analyse(game, &limits, &Stop::default(), |_| {}).unwrap()
}

pub(crate) fn choose(engine: &mut Engine, game: &Game, level: Level) -> Report {
    engine.choose(game, level, &nodes(3000), &Stop::default(), |_| {}).unwrap()
}
