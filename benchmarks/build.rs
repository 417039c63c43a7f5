//! Generates the echo's stubs apart from the product's, so that they keep tonic's default codec.

use tonic_prost_build::manual::{Builder, Method, Service};

fn main() {
    let echo = Method::builder()
        .name("echo")
        .route_name("Echo")
        .input_type("crate::echo::Message")
        .output_type("crate::echo::Message")
        .codec_path("tonic_prost::ProstCodec")
        .client_streaming()
        .server_streaming();
    Builder::new().compile(&[Service::builder()
        .package("baseline")
        .name("Echo")
        .method(echo.build())
        .build()]);
    println!("cargo:rerun-if-changed=build.rs");
}
