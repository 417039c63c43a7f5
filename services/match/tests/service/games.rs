//! Whole games, and calls that are repeated.

use std::time::Duration;

use tonic::Code;
use tonic_types::StatusExt;
use xiangqi_proto::*;

use crate::harness::*;

#[tokio::test]
async fn two_players_reach_mate_in_any_notation_and_a_late_move_is_told_the_result() {
    let service = Service::start().await;
    let (red, black, room) = service.game(RoomSettings::default()).await;
    let moves = ["炮二平五", "c8=5", "C5+4", "e7e3", "b2b4", "a6a5", "e6e5", "a5a4", "b4e4"];
    for (text, player) in moves.iter().zip([&red, &black].into_iter().cycle()) {
        player.play(&room, text).await.unwrap();
    }
    let end = service.anonymous().room(&room).await;
    assert_eq!(end.moves[..3], ["h2e2", "h7e7", "e2e6"]);
    assert!(end.position.unwrap().check);
    assert_eq!(end.outcome.unwrap().description, "Red wins by checkmate.");

    let late = black.play(&room, "a4a3").await.unwrap_err();
    let facts = late.get_details_error_info().unwrap().metadata;
    assert_eq!((facts["result"].as_str(), facts["reason"].as_str()), ("red_wins", "checkmate"));
    assert_eq!(refusal::<()>(Err(late)), (Code::FailedPrecondition, ErrorReason::GameOver));
}

#[tokio::test]
async fn the_flag_falls_unprompted() {
    let service = Service::start().await;
    let (_, black, room) = service.game(with_bank(Duration::from_millis(200))).await;
    assert_eq!(
        outcome(&mut black.watch(&room, Some(0)).await).await,
        (GameResult::BlackWins, EndReason::Timeout)
    );
}

#[tokio::test]
async fn legal_moves_can_be_asked_for() {
    let service = Service::start().await;
    let (red, _, room_id) = service.game(RoomSettings::default()).await;
    let request = GetRoomRequest { room_id: room_id.to_uppercase(), include_legal_moves: true };
    assert_eq!(red.rpc().get_room(request).await.unwrap().into_inner().legal_moves.len(), 44);
}

#[tokio::test]
async fn a_move_retried_after_the_opponent_answered_returns_its_first_result() {
    let service = Service::start().await;
    let (red, black, room) = service.game(with_bank(Duration::from_mins(10))).await;
    let first = red.play_as(&room, "a3a4", "one").await.unwrap();
    black.play_as(&room, "a6a5", "one").await.unwrap();
    assert_eq!(red.play_as(&room, "a3a4", "one").await.unwrap(), first);
    assert_eq!(
        refusal(red.play_as(&room, "c3c4", "one").await),
        (Code::InvalidArgument, ErrorReason::RequestIdReused)
    );

    let again = MakeMoveRequest { request_id: "one".to_owned(), ..a_move("a3a4") };
    let (result, _) = red.sit(&room).await.command(play_request::Kind::MakeMove(again)).await;
    assert_eq!((result.error, result.last_event), (None, first[0].number));
    assert_eq!(red.room(&room).await.moves, ["a3a4", "a6a5"]);
}

#[tokio::test]
async fn a_repeated_create_or_join_returns_the_room_as_it_first_was() {
    let service = Service::start().await;
    let (host, guest) = (service.login("Host").await, service.login("Guest").await);
    let settings = Some(with_bank(Duration::from_mins(10)));
    let create = CreateRoomRequest { settings, request_id: "create".to_owned(), ..Default::default() };
    let created = host.rpc().create_room(create.clone()).await.unwrap().into_inner();
    let join = JoinRoomRequest { room_id: created.room.clone().unwrap().id, request_id: "join".to_owned() };
    let joined = guest.rpc().join_room(join.clone()).await.unwrap().into_inner();
    guest.surrender(&join.room_id).await;

    assert_eq!(host.rpc().create_room(create.clone()).await.unwrap().into_inner(), created);
    assert_eq!(guest.rpc().join_room(join).await.unwrap().into_inner(), joined);
    let other = CreateRoomRequest { side: Side::Black.into(), ..create };
    assert_eq!(refusal(host.rpc().create_room(other).await).1, ErrorReason::RequestIdReused);
}

#[tokio::test]
async fn a_rematch_is_a_new_room_with_sides_swapped() {
    let service = Service::start().await;
    let (red, black, room_id) = service.game(RoomSettings { private: true, ..Default::default() }).await;
    red.surrender(&room_id).await;
    let offer =
        MakeOfferRequest { room_id: room_id.clone(), kind: OfferKind::Rematch.into(), ..Default::default() };
    red.rpc().make_offer(offer).await.unwrap();
    let offer_id = red.room(&room_id).await.offer.unwrap().id;
    black
        .rpc()
        .accept_offer(AcceptOfferRequest { room_id: room_id.clone(), offer_id, ..Default::default() })
        .await
        .unwrap();

    let rematch = red.room(&room_id).await.rematch_room_id;
    assert_eq!(rematch.len(), room_id.len());
    assert_eq!(red.room(&rematch).await.pause, None);
    black.play(&rematch, "h2e2").await.unwrap();
}

#[tokio::test]
async fn a_nickname_proves_nothing_but_a_token_keeps_the_seat() {
    let service = Service::start().await;
    let (red, _, room) = service.game(RoomSettings::default()).await;
    assert_eq!(refusal(service.login("Red").await.play(&room, "h2e2").await).1, ErrorReason::NotSeated);
    let renamed =
        red.rpc().login(LoginRequest { nickname: "Crimson".to_owned() }).await.unwrap().into_inner();
    Caller::new(service.server.address(), Some(renamed.token)).play(&room, "h2e2").await.unwrap();
}
