//! The moves of one game in a plain list, among whatever else its author wrote.

use xiangqi_rules::xiangqi::{Setup, Side};

use crate::collector::Collector;
use crate::movetext::{Dialect, Lexer, Score, Token, WrittenMove, is_remark, resembles_move, result_named};
use crate::{ReadError, Record};

/// A list does not say whether moves in brackets and in prose were played, so there are two ways to read it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Every move was played.
    Flat,
    /// Brackets hold variations, and a line that starts with prose is commentary.
    Annotated,
}

pub(super) fn read(body: &str, start: &Setup, out: &mut Collector) -> Result<Record, ReadError> {
    let tokens = Lexer::new(body, Dialect::List);
    let numbered_brackets =
        tokens.clone().zip(tokens.skip(1)).any(|pair| matches!(pair, (Token::Open, Token::Number(_))));
    let [likely, other] =
        if numbered_brackets { [Style::Annotated, Style::Flat] } else { [Style::Flat, Style::Annotated] };
    let replay = |style| score(body, start, style).replay(start, 0);
    Ok(replay(likely).or_else(|error| replay(other).map_err(|_| error))?.accept(out))
}

fn score<'a>(body: &'a str, start: &Setup, style: Style) -> Score<'a> {
    let mut reader = Reader {
        score: Score::new(),
        style,
        black_starts: start.turn == Side::Black,
        line: Line::Empty,
        number: None,
        owed: 0,
        stray: None,
    };
    let mut tokens = Lexer::new(body, Dialect::List);
    while let Some(token) = tokens.next() {
        reader.take(token, &tokens);
    }
    reader.pass_over_stray();
    reader.score
}

/// What the current line has shown itself to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Empty,
    Moves,
    Prose,
}

struct Reader<'a> {
    score: Score<'a>,
    style: Style,
    black_starts: bool,
    line: Line,
    /// The latest move number of the main line, and how many moves it still lacks.
    number: Option<u32>,
    owed: u8,
    /// A word where a move is owed. What follows shows whether it took the move's place.
    stray: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: Token<'a>, following: &Lexer<'a>) {
        let annotated = self.style == Style::Annotated;
        match token {
            Token::LineEnd => self.line = Line::Empty,
            Token::Comment(text) => self.score.comment(text),
            Token::UnclosedComment => self.score.fail_on_unclosed_comment(),
            Token::Open if annotated => self.score.open(),
            Token::Close if annotated => self.score.close(),
            Token::Open | Token::Close | Token::Rule => {}
            Token::Move(written) if self.score.in_variation() => self.score.push(written),
            _ if self.score.in_variation() => {}
            Token::End(_) if self.line == Line::Prose => {}
            Token::End(result) => self.score.result = result.or(self.score.result),
            Token::Number(number) => self.start_move(number),
            Token::Move(written) if annotated && self.line == Line::Prose && self.number.is_some() => {
                self.score.pass_over(written.text, "it stands in a line of prose");
            }
            Token::Move(written) => {
                self.line = Line::Moves;
                self.owed = self.owed.saturating_sub(1);
                self.score.push(written);
            }
            Token::Word(word) => self.word(word, following),
        }
    }

    fn start_move(&mut self, number: u32) {
        self.pass_over_stray();
        if self.line != Line::Prose || self.number.is_none_or(|latest| number.checked_sub(1) == Some(latest))
        {
            self.owed = match self.number {
                Some(latest) if latest == number => self.owed,
                None if self.black_starts => 1,
                _ => 2,
            };
            (self.line, self.number) = (Line::Moves, Some(number));
        }
    }

    fn word(&mut self, word: &'a str, following: &Lexer<'a>) {
        if self.line == Line::Prose {
            return;
        }
        if resembles_move(word) {
            self.score.push(WrittenMove::unreadable(word));
        } else if is_remark(word) {
            self.score.result = result_named(word).or(self.score.result);
        } else if self.line == Line::Empty {
            // `红` and `黑方` may introduce a move.
            self.line = if word.chars().nth(2).is_some() { Line::Prose } else { Line::Empty };
        } else if self.stray.is_none() && (self.owed > 0 || self.number.is_none()) {
            self.stray = Some(word);
            if self.is_move_missing(following) {
                self.score.push(WrittenMove::unreadable(word));
            }
        }
    }

    /// Whether the next move number comes before all the moves that this one is owed.
    fn is_move_missing(&self, following: &Lexer<'a>) -> bool {
        let mut moves = 0;
        for token in following.clone() {
            match token {
                Token::Move(_) => moves += 1,
                Token::Number(next) => {
                    return moves < usize::from(self.owed) && next.checked_sub(1) == self.number;
                }
                _ => {}
            }
        }
        false
    }

    fn pass_over_stray(&mut self) {
        if let Some(word) = self.stray.take().filter(|_| self.owed > 0 || self.number.is_none()) {
            self.score.pass_over(word, "it stands where a move belongs, and is none");
        }
    }
}
