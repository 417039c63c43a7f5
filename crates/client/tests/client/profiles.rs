//! What is kept on disk.

use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

use tempfile::tempdir;
use xiangqi_client::{Home, Identity, NewRoom, Profile, ProfileName, RoomId, ServerList, Token};
use xiangqi_proto::{ErrorReason, LoginResponse, PlayerKind};

use crate::support::serve;

fn identity() -> Identity {
    LoginResponse { player: None, token: "secret".to_owned(), expire_time: None }.into()
}

fn room(id: impl ToString) -> RoomId {
    id.to_string().into()
}

async fn log_in(profile: &Profile, servers: impl Into<ServerList>, nickname: &str) -> Identity {
    let client = profile.client(Some(servers.into())).unwrap();
    let identity = client.login(nickname).await.unwrap();
    profile.save_login(client.servers(), &identity).unwrap();
    identity
}

#[test]
fn names_cannot_leave_the_folder() {
    for name in ["", ".", "..", "../x", "a/b", r"a\b", "/etc", "C:", "a\0", &"a".repeat(65)] {
        assert!(name.parse::<ProfileName>().is_err(), "{name}");
    }
    assert!("红方-2.b".parse::<ProfileName>().is_ok());
}

#[tokio::test]
async fn a_token_goes_only_to_the_server_that_issued_it() {
    let folder = tempdir().unwrap();
    let (first, second) =
        (serve(&folder.path().join("1.db")).await, serve(&folder.path().join("2.db")).await);
    let profile = Home::at(folder.path()).profile(&ProfileName::default());
    let ada = log_in(&profile, first.address(), "Ada").await;

    let elsewhere = profile.client(Some(second.address().into())).unwrap();
    let refusal = elsewhere.create_room(NewRoom::default(), None).await.unwrap_err();
    assert_eq!(refusal.reason(), Some(ErrorReason::TokenMissing));

    let by_name: ServerList = format!("localhost:{}", first.address().port()).parse().unwrap();
    let renamed = log_in(&profile, by_name, "Countess").await;
    assert_eq!((renamed.player, renamed.nickname.as_str()), (ada.player, "Countess"));
    assert!(profile.client(None).unwrap().create_room(NewRoom::default(), None).await.is_ok());

    log_in(&profile, second.address(), "Ada").await;
    assert_eq!(*profile.client(None).unwrap().server(), second.address().into());
}

#[tokio::test]
async fn a_token_that_the_server_does_not_know_gives_way_to_a_new_guest() {
    let folder = tempdir().unwrap();
    let server = serve(&folder.path().join("games.db")).await;
    let profile = Home::at(folder.path()).profile(&ProfileName::default());
    profile.save_login(&server.address().into(), &identity()).unwrap();
    assert_ne!(log_in(&profile, server.address(), "Ada").await.token, identity().token);
}

#[test]
fn concurrent_writers_lose_nothing() {
    let (folder, server) = (tempdir().unwrap(), ServerList::default());
    let open = || Home::at(folder.path()).profile(&ProfileName::default());
    open().save_login(&server, &identity()).unwrap();
    thread::scope(|scope| {
        for number in 1..=16 {
            let (open, server) = (&open, &server);
            scope.spawn(move || open().record_shown_offer(server, &room(number), number.into()).unwrap());
        }
    });
    for number in 1..=16 {
        assert_eq!(open().shown_offer(&server, &room(number)).unwrap(), Some(number.into()));
    }
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let folder = tempdir().unwrap();
    let profile = Home::at(folder.path()).profile(&ProfileName::default());
    profile.save_login(&ServerList::default(), &identity()).unwrap();
    let file = folder.path().join("profiles").join("default").join("profile.json");
    fs::write(&file, "{").unwrap();

    assert!(profile.client(None).unwrap_err().to_string().contains(file.to_str().unwrap()));
    assert!(profile.save_login(&ServerList::default(), &identity()).is_err());
    assert_eq!(fs::read_to_string(file).unwrap(), "{");
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_a_profile() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let profile = Home::at(folder.path()).profile(&ProfileName::default());
    profile.save_login(&ServerList::default(), &identity()).unwrap();
    let mode = |path| fs::metadata(folder.path().join(path)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("profiles/default"), mode("profiles/default/profile.json")), (0o700, 0o600));
}

#[test]
fn a_second_front_end_takes_the_next_local_profile() {
    let folder = tempdir().unwrap();
    let (home, port) = (Home::at(folder.path()), |port| ([127, 0, 0, 1], port).into());
    let (first, second) = (home.claim_local().unwrap(), home.claim_local().unwrap());
    first.save_login(&identity()).unwrap();
    assert_ne!(first.database(), second.database());
    assert_eq!(second.client(port(1)).unwrap().identity(), None);

    drop(first);
    assert_eq!(home.claim_local().unwrap().client(port(2)).unwrap().identity(), Some(identity()));
}

#[test]
fn a_profile_of_the_first_release_opens_whole_even_as_windows_saves_it() {
    let released = include_str!("profile.json");
    for text in [released.to_owned(), format!("\u{feff}{}", released.replace('\n', "\r\n"))] {
        let folder = tempdir().unwrap();
        fs::create_dir_all(folder.path().join("profiles/default")).unwrap();
        fs::write(folder.path().join("profiles/default/profile.json"), text).unwrap();
        let profile = Home::at(folder.path()).profile(&ProfileName::default());

        let client = profile.client(None).unwrap();
        assert_eq!(*client.servers(), "https://a.example,https://b.example".parse().unwrap());
        let Identity { player, nickname, kind, token, expires, .. } = client.identity().unwrap();
        assert_eq!((player.to_string(), nickname, kind), ("p2".into(), "Ada".into(), PlayerKind::Account));
        assert_eq!(token, Token::new("not-a-token-2".to_owned()));
        assert_eq!(expires, Some(UNIX_EPOCH + Duration::from_secs(1_800_000_000)));

        let local = ServerList::default();
        assert_eq!(profile.shown_offer(&local, &room("room1")).unwrap(), Some(7.into()));
        assert_eq!(profile.client(Some(local)).unwrap().identity().unwrap().nickname, "小梅");
        let authority = profile.authority_file(&"https://club.example".parse().unwrap()).unwrap();
        assert_eq!(authority, Some("/etc/club-ca.pem".into()));
    }
}
