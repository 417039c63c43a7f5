//! The move text of PGN and WXF files, where a word among the moves is a move that cannot be read.

use super::{Lexer, Score, Token, WrittenMove, is_remark, resembles_move, result_named};
use crate::formats::pgn::tags::{first_tag_line, starts_with_tag};

/// Reads one game's moves, and leaves `lexer` at the next game's tags or the end of the text.
pub(crate) fn read_moves<'a>(lexer: &mut Lexer<'a>) -> Score<'a> {
    let mut score = Score::new();
    let (mut has_moves, mut among_moves, mut warned) = (false, false, false);
    while let Some(token) = lexer.next() {
        score.dangling_number = match token {
            Token::Number(number) => Some(number),
            Token::LineEnd | Token::Comment(_) => score.dangling_number,
            _ => None,
        };
        match token {
            Token::Move(written) => {
                (has_moves, among_moves) = (true, true);
                score.push(written);
            }
            Token::Number(_) => among_moves = true,
            Token::Comment(text) => score.comment(text),
            Token::Open => score.open(),
            Token::Close => score.close(),
            Token::LineEnd if starts_with_tag(lexer.rest()) => break,
            Token::LineEnd => (among_moves, warned) = (false, false),
            Token::End(_) | Token::Rule if score.in_variation() => {}
            Token::End(result) => {
                score.result = result;
                let trailer = skip_trailer(lexer, &mut score);
                keep_closing_comments(trailer, &mut score);
                break;
            }
            // Before the moves it is decoration; after them, an advert follows it.
            Token::Rule if !has_moves => {}
            Token::Rule => {
                skip_trailer(lexer, &mut score);
                break;
            }
            Token::UnclosedComment => {
                score.fail_on_unclosed_comment();
                skip_trailer(lexer, &mut score);
                break;
            }
            Token::Word(word) if is_remark(word) => {
                if !score.in_variation() {
                    score.result = result_named(word).or(score.result);
                }
            }
            Token::Word(word) if among_moves || resembles_move(word) => {
                score.push(WrittenMove::unreadable(word))
            }
            Token::Word(word) => {
                if !std::mem::replace(&mut warned, true) {
                    score.pass_over(word, "it is neither a move nor a comment");
                }
            }
        }
    }
    score
}

/// Passes over the text up to the next game, with a warning if it has moves, and returns its tokens.
fn skip_trailer<'a>(lexer: &mut Lexer<'a>, score: &mut Score) -> Lexer<'a> {
    let skipped = lexer.advance(first_tag_line(lexer.rest()).unwrap_or(lexer.rest().len()));
    let trailer = Lexer::new(skipped, lexer.dialect);
    let first_move = trailer.clone().find_map(|token| match token {
        Token::Move(written) => Some(written.text),
        _ => None,
    });
    if let Some(text) = first_move {
        score.pass_over(text, "it and what follows stand after the end of the game");
    }
    trailer
}

/// Comments that follow the result belong to the last move. Those after other text belong to that text.
fn keep_closing_comments(trailer: Lexer, score: &mut Score) {
    for token in trailer {
        match token {
            Token::Comment(text) => score.comment(text),
            Token::LineEnd | Token::End(_) => {}
            Token::Word(word) if is_remark(word) => {}
            _ => break,
        }
    }
}
