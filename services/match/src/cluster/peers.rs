//! A connection to each of the other nodes, over which calls are relayed.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use tonic::transport::{self, Certificate, Channel, ClientTlsConfig, Endpoint};

use crate::lock;
use crate::store::{Identity, NodeAddress};
use crate::transport::{PEER_PATIENCE, PEER_PING, PEER_STREAM_WINDOW, PEER_WINDOW};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Peers {
    tls: ClientTlsConfig,
    channels: Mutex<HashMap<NodeAddress, Channel>>,
}

impl Peers {
    pub(crate) fn new(Identity { certificate, private_key }: &Identity) -> Peers {
        let tls = ClientTlsConfig::new()
            .domain_name(Identity::NAME)
            .ca_certificate(Certificate::from_pem(certificate))
            .identity(transport::Identity::from_pem(certificate, private_key))
            .timeout(CONNECT_TIMEOUT);
        Peers { tls, channels: Mutex::default() }
    }

    /// It connects when it is first used, and again after a failure.
    pub(crate) fn channel(&self, address: &NodeAddress) -> Result<Channel, transport::Error> {
        let mut channels = lock(&self.channels);
        if let Some(channel) = channels.get(address) {
            return Ok(channel.clone());
        }
        let channel = Endpoint::from_shared(format!("https://{}", address.0))?
            .tls_config(self.tls.clone())?
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(PEER_PING)
            .keep_alive_timeout(PEER_PATIENCE)
            .initial_stream_window_size(PEER_STREAM_WINDOW)
            .initial_connection_window_size(PEER_WINDOW)
            .connect_lazy();
        channels.insert(address.clone(), channel.clone());
        Ok(channel)
    }

    pub(super) fn keep(&self, is_member: impl Fn(&NodeAddress) -> bool) {
        lock(&self.channels).retain(|address, _| is_member(address));
    }
}
