//! What the board shows and what a touch on it means. Each game's own part is in a module of its own.

mod gomoku;
pub(crate) mod stone;
pub(crate) mod xiangqi;

use xiangqi_records::Annotations;
pub(crate) use xiangqi_records::Start as Diagram;
use xiangqi_rules::{Game, Move, Seat};

pub(crate) use self::xiangqi::Hand;
use crate::{models, ui};

/// Who sits at the bottom. A gomoku board is the same way up for both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation {
    pub(crate) bottom: Seat,
}

/// A move that an engine suggests.
#[derive(Clone, Copy)]
pub(crate) struct Suggestion {
    pub(crate) played: Move,
    pub(crate) kind: ui::SuggestionKind,
}

pub(crate) enum Scene {
    Xiangqi(Box<xiangqi::Scene>),
    Gomoku(Box<gomoku::Scene>),
}

impl Scene {
    /// A game at its latest position.
    pub(crate) fn of(game: &Game, orientation: Orientation, hand: &Hand, may_move: bool) -> Option<Scene> {
        let pieces = game.as_xiangqi().map(|game| xiangqi::Scene::of(game, orientation, hand.holding).into());
        pieces.or_else(|| Some(Scene::Gomoku(Box::new(gomoku::Scene::of(game.as_gomoku()?, may_move)))))
    }

    pub(crate) fn diagram(diagram: Diagram, orientation: Orientation) -> Scene {
        match diagram {
            Diagram::Xiangqi(pieces) => xiangqi::Scene::diagram(pieces, orientation).into(),
            Diagram::Gomoku(stones) => Scene::Gomoku(Box::new(gomoku::Scene::diagram(stones))),
        }
    }

    /// Adds a record's marks, which only gomoku has.
    pub(crate) fn annotated(mut self, annotations: &Annotations) -> Scene {
        if let Scene::Gomoku(scene) = &mut self {
            scene.annotations = annotations.clone();
        }
        self
    }

    pub(crate) fn show(&self, board: &ui::BoardModel, suggestions: impl IntoIterator<Item = Suggestion>) {
        match self {
            Scene::Xiangqi(scene) => scene.show(board),
            Scene::Gomoku(scene) => scene.show(board),
        }
        let placed = suggestions.into_iter().filter_map(|Suggestion { played, kind }| {
            let (from, to) = match self {
                Scene::Xiangqi(scene) => scene.orientation.path(played.as_xiangqi()?),
                Scene::Gomoku(scene) => scene.path(played.as_gomoku()?),
            };
            Some(ui::Suggestion { from, to, kind })
        });
        board.set_suggestions(models::updated(board.get_suggestions(), placed));
    }
}

impl From<xiangqi::Scene> for Scene {
    fn from(scene: xiangqi::Scene) -> Scene {
        Scene::Xiangqi(Box::new(scene))
    }
}

/// A move to animate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flight {
    Piece(xiangqi::Flight),
    /// It lands on the point of the last move.
    Stone,
}

impl Flight {
    pub(crate) fn of(before: &Game, played: Move) -> Option<Flight> {
        Some(match played {
            Move::Xiangqi(path) => Flight::Piece(xiangqi::Flight::of(before.as_xiangqi()?.position(), path)),
            Move::Gomoku(_) => Flight::Stone,
        })
    }

    /// For a piece that was dragged to its target.
    pub(crate) fn arrived(self) -> Flight {
        match self {
            Flight::Piece(flight) => Flight::Piece(flight.arrived()),
            Flight::Stone => self,
        }
    }

    /// A stone that is taken back just goes.
    pub(crate) fn reversed(self) -> Option<Flight> {
        match self {
            Flight::Piece(flight) => Some(Flight::Piece(flight.reversed())),
            Flight::Stone => None,
        }
    }

    pub(crate) fn captures(self) -> bool {
        matches!(self, Flight::Piece(flight) if flight.captures())
    }

    pub(crate) fn start(self, board: &ui::BoardModel, orientation: Orientation) {
        let flight = match self {
            Flight::Piece(flight) => flight.view(orientation),
            Flight::Stone => ui::Flight::default(),
        };
        board.set_flight(ui::Flight { serial: board.get_flight().serial + 1, ..flight });
    }
}

/// What a press on a point comes to.
pub(crate) enum Touch {
    Move(Move),
    /// A piece that the player may not pick up.
    Forbidden,
    Nothing,
}

/// `movable` says whose pieces may be picked up.
pub(crate) fn press(
    hand: &mut Hand,
    diagram: &Diagram,
    orientation: Orientation,
    point: i32,
    movable: impl Fn(Seat) -> bool,
) -> Touch {
    let touch = match diagram {
        Diagram::Xiangqi(pieces) => {
            orientation.square(point).map(|square| hand.touch(pieces, square, movable))
        }
        Diagram::Gomoku(stones) => gomoku::point(stones.size(), point).map(Move::Gomoku).map(Touch::Move),
    };
    touch.unwrap_or(Touch::Nothing)
}

/// The move that ends a drag, if this does.
pub(crate) fn release(hand: &mut Hand, orientation: Orientation, point: i32, dragged: bool) -> Option<Move> {
    hand.release(orientation.square(point), dragged).map(Move::Xiangqi)
}

pub(crate) fn diagram(game: &Game) -> Option<Diagram> {
    let pieces = game.as_xiangqi().map(|game| Diagram::Xiangqi(game.position().to_setup()));
    pieces.or_else(|| Some(Diagram::Gomoku(game.as_gomoku()?.position().clone())))
}
