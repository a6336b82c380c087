//! Why a cluster gives no result.

/// Why a cluster gives no result. A message may quote a peer, so it is not yet safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClusterError {
    /// The processes cannot work together, or one of them is gone.
    #[error("{0}")]
    Failed(String),
    /// The puzzle broke a promise, here or on a peer.
    #[error("{0}")]
    Broken(String),
    /// The wait for the peers was cancelled.
    #[error("it was interrupted")]
    Cancelled,
}
