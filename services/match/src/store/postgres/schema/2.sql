-- At most one row: the key that every node shows to clients when it is given no certificate. Both texts are PEM.
CREATE TABLE tls_key (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    certificate TEXT NOT NULL,
    private_key TEXT NOT NULL
);
