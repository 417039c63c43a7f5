//! What to do about a failure that the system, PostgreSQL or a library words in its own way.

const PRIVATE_CA: &str = "--database-ca FILE names a private CA";

const ADVICE: &[(&str, &str)] = &[
    ("cannot keep the host token", "--host-token-file names another place for it"),
    ("UnknownIssuer", PRIVATE_CA),
    ("`sslrootcert`", PRIVATE_CA),
    ("CaUsedAsEndEntity", "PostgreSQL shows a CA's certificate, and needs one that is not a CA's (CA:FALSE)"),
    ("`sslmode`", "sslmode is disable, require or verify-full"),
    ("password missing", "put the password in the URL, since PGPASSWORD and .pgpass are not read"),
    ("permission denied for schema", "make the user the owner, with ALTER DATABASE … OWNER TO …"),
];

pub(crate) fn on(complaint: &str) -> Option<&'static str> {
    ADVICE.iter().find(|(sign, _)| complaint.contains(sign)).map(|&(_, advice)| advice)
}
