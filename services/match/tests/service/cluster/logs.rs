//! What a node's log tells its operator when the cluster is not as it should be.

use super::*;

#[apply(on_postgres)]
async fn a_node_that_cannot_be_reached_is_named_but_not_at_every_call() {
    let site = Site::new(Store::Postgres);
    let (owner, other) = (site.start(&[]), site.start(&[]));
    let ada = Caller::login(owner.address, "Ada").await;
    let room = ada.create(casual()).await.id;
    let deaf = cut_off_the_owner(&site);
    let address = deaf.local_addr().unwrap();

    let ada = ada.via(other.address);
    for _ in 0..10 {
        assert_eq!(refusal(call!(ada, rpc.get_room(room_id: &room))).1, Reason::NodeUnavailable);
    }
    let warning = format!("cannot reach another node address=\"{address}\" cause=\"Connection refused");
    assert!((1..5).contains(&other.log().matches(&warning).count()));
}

#[apply(on_postgres)]
async fn two_nodes_at_one_address_are_reported() {
    let site = Site::new(Store::Postgres);
    let [first, _second] = [site.start(&[]), site.start(&[])];
    site.execute("UPDATE nodes SET address = (SELECT address FROM nodes ORDER BY lease LIMIT 1)");
    first.logs("another node has the same peer address").await;
}

#[apply(on_postgres)]
async fn a_departure_and_its_takeover_are_logged() {
    let site = Site::new(Store::Postgres);
    let (owner, other) = (site.start(&[]), site.start(&[]));
    Caller::login(owner.address, "Ada").await.create(casual()).await;
    let address = site.database().query("SELECT address FROM nodes JOIN rooms ON lease = owner");
    let labels = site.database().query("SELECT label FROM tokens");
    assert!(labels.lines().any(|label| label == address), "its host token is not among {labels}");
    drop(owner);
    other.logs(&format!("a node left the cluster address=\"{address}\"")).await;
    other.logs("took over rooms rooms=1").await;
}

#[apply(on_postgres)]
async fn a_node_that_cannot_rejoin_says_why() {
    let site = Site::with_private_postgres();
    let (node, postgres) = (site.start(&["--log-format", "json"]), &site.database().server);
    site.execute("ALTER USER CURRENT_USER PASSWORD 'another'");
    postgres.stop();
    postgres.start();
    node.logs("password authentication failed").await;
    assert!(node.log().lines().all(|line| line.contains(r#""target":"xiangqi"#)));
}
