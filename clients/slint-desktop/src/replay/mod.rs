//! Walking through records, and trying moves in them.

mod unsaved;
mod view;

use std::collections::BTreeMap;
use std::path::PathBuf;

use xiangqi_proto::ErrorReason;
use xiangqi_records::{NodeId, Reading, Record};
use xiangqi_rules::{Game, Move, Seat};

use crate::advice::GameReview;
use crate::board::{self, Diagram, Flight, Hand, Orientation, Touch};
use crate::message::Message;
use crate::ui::GameAction;
use crate::{line, models, rules};

/// Enough to show what kind of trouble a file has.
const WARNINGS_SHOWN: usize = 20;

pub(crate) struct Replay {
    /// Never empty.
    records: Vec<Record>,
    /// Each record's number in its file.
    numbers: Vec<usize>,
    warnings: Vec<String>,
    game: usize,
    /// The line in the move list, from the root to a leaf.
    nodes: Vec<NodeId>,
    /// `None` for a diagram that cannot be played from.
    line: Option<Game>,
    ply: usize,
    pub(crate) orientation: Orientation,
    hand: Hand,
    /// Each game that has unsaved moves, as it was without them.
    last_saved: BTreeMap<usize, Record>,
    /// The file that was opened, if the records came from one.
    pub(crate) source: Option<PathBuf>,
    /// The records hold all that the file says.
    pub(crate) is_whole: bool,
    pub(crate) analysing: bool,
    pub(crate) review: Option<GameReview>,
}

/// What the board should animate, or why nothing happened.
pub(crate) type Stepped = Result<Option<Flight>, Message>;

impl Replay {
    pub(crate) fn new(reading: Reading) -> Replay {
        let is_whole = reading.is_whole();
        let Reading { records, numbers, warnings, .. } = reading;
        let mut replay = Replay {
            records,
            numbers,
            warnings: warnings.iter().take(WARNINGS_SHOWN).map(ToString::to_string).collect(),
            game: 0,
            nodes: Vec::new(),
            line: None,
            ply: 0,
            orientation: Orientation { bottom: Seat::First },
            hand: Hand::default(),
            last_saved: BTreeMap::new(),
            source: None,
            is_whole,
            analysing: false,
            review: None,
        };
        replay.go_to(Record::ROOT);
        replay
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(crate) fn record(&self) -> &Record {
        &self.records[self.game]
    }

    /// The index in [`records`](Self::records) of the game on show.
    pub(crate) fn game(&self) -> usize {
        self.game
    }

    pub(crate) fn node(&self) -> NodeId {
        self.nodes[self.ply]
    }

    pub(crate) fn diagram(&self) -> Diagram {
        self.record().setup_at(self.node())
    }

    pub(crate) fn pick(&mut self, game: usize) {
        (self.game, self.review) = (game.min(self.records.len() - 1), None);
        self.go_to(Record::ROOT);
    }

    /// Shows `node`, on the line that goes on from it by first choices.
    fn go_to(&mut self, node: NodeId) {
        let record = self.record();
        let mut nodes = [vec![Record::ROOT], record.path(node)].concat();
        let ply = nodes.len() - 1;
        nodes.extend(
            std::iter::successors(Some(node), |&node| record.children(node).first().copied()).skip(1),
        );
        self.line =
            nodes.last().and_then(|&end| record.game_at(end).ok()).map(|game| rules::judged_as(record, game));
        (self.nodes, self.ply, self.hand) = (nodes, ply, Hand::default());
    }

    fn flight_from(&self, ply: usize) -> Option<Flight> {
        line::flight(self.line.as_ref()?, ply, self.ply)
    }

    pub(crate) fn show_ply(&mut self, ply: usize) -> Stepped {
        let from = std::mem::replace(&mut self.ply, ply.min(self.nodes.len() - 1));
        self.hand = Hand::default();
        Ok(self.flight_from(from))
    }

    pub(crate) fn act(&mut self, action: GameAction) -> Stepped {
        if action == GameAction::Flip {
            self.orientation.bottom = self.orientation.bottom.other();
        }
        self.show_ply(line::ply_after(action, self.ply).unwrap_or(self.ply))
    }

    pub(crate) fn follow(&mut self, variation: usize) -> Stepped {
        let Some(&child) = self.record().children(self.node()).get(variation) else { return Ok(None) };
        self.go_to(child);
        Ok(self.flight_from(self.ply - 1))
    }

    pub(crate) fn press(&mut self, point: i32) -> Stepped {
        let diagram = self.diagram();
        let turn = diagram.turn();
        match board::press(&mut self.hand, &diagram, self.orientation, point, |seat| seat == turn) {
            Touch::Move(played) => self.try_move(played),
            Touch::Forbidden => Err(Message::TurnOf(models::seat_colour(self.record().kind(), turn))),
            Touch::Nothing => Ok(None),
        }
    }

    pub(crate) fn release(&mut self, point: i32, dragged: bool) -> Stepped {
        board::release(&mut self.hand, self.orientation, point, dragged)
            .map_or(Ok(None), |played| self.try_move(played).map(|_| None))
    }

    fn shown_game(&self) -> Option<Game> {
        Some(line::up_to(self.line.as_ref()?, self.ply))
    }

    fn try_move(&mut self, played: Move) -> Stepped {
        let game = self.shown_game().ok_or(Message::DiagramOnly)?;
        // Records run on past the arbiter's rulings, but not past a winning line.
        if !game.finding().winning.is_empty() {
            return Err(ErrorReason::GameOver.into());
        }
        game.judge(&played.to_string())?;
        let before = (!self.is_game_unsaved()).then(|| self.record().clone());
        let (parent, record) = (self.node(), &mut self.records[self.game]);
        let child = record.add_move(parent, played).map_err(|_| Message::DiagramOnly)?;
        if let Some(before) = before.filter(|before| before.move_count() < record.move_count()) {
            self.last_saved.insert(self.game, before);
        }
        self.go_to(child);
        Ok(self.flight_from(self.ply - 1))
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.nodes.len() > 1
    }

    /// The game up to the position on show, as an engine takes it.
    pub(crate) fn game_so_far(&self) -> Result<Game, Message> {
        self.game_along(&self.nodes[..=self.ply])
    }

    /// The game in the move list, with the node of each position.
    pub(crate) fn whole_line(&self) -> Result<(Game, Vec<NodeId>), Message> {
        Ok((self.game_along(&self.nodes)?, self.nodes.clone()))
    }

    /// A diagram that cannot arise in play is refused, as engines crash on such positions.
    fn game_along(&self, nodes: &[NodeId]) -> Result<Game, Message> {
        let record = self.record();
        let mut game = Game::new(record.kind(), Some(&record.start().to_string()))?;
        let mut moves = nodes.iter().filter_map(|&node| record.played(node));
        moves.try_for_each(|played| game.record(played))?;
        Ok(rules::judged_as(record, game))
    }

    /// Goes back to the reviewed line, if a variation is on show.
    pub(crate) fn show_reviewed_ply(&mut self, ply: usize) -> Stepped {
        let Some(&end) = self.review.as_ref().and_then(|review| review.nodes().last()) else {
            return Ok(None);
        };
        if !self.nodes.contains(&end) {
            self.go_to(end);
            self.ply = ply.min(self.ply);
        }
        self.show_ply(ply)
    }
}
