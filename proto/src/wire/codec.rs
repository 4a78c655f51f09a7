//! prost's codec with small buffers. tonic's own take 16 KiB for each open link, and grow when they must anyway.

use std::marker::PhantomData;

use prost::Message;
use tonic::codec::{BufferSettings, Codec};
use tonic_prost::{ProstCodec, ProstDecoder, ProstEncoder};

/// Enough for what a link carries.
const FIRST_BUFFER_BYTES: usize = 256;
/// A stream's waiting messages are sent once they fill this much.
const FLUSH_BYTES: usize = 4_096;

#[derive(Default)]
pub(super) struct SmallBuffers<T, U>(PhantomData<(T, U)>);

impl<T: Message + 'static, U: Message + Default + 'static> Codec for SmallBuffers<T, U> {
    type Encode = T;
    type Decode = U;
    type Encoder = ProstEncoder<T>;
    type Decoder = ProstDecoder<U>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstCodec::<T, U>::raw_encoder(BufferSettings::new(FIRST_BUFFER_BYTES, FLUSH_BYTES))
    }

    fn decoder(&mut self) -> Self::Decoder {
        ProstCodec::<T, U>::raw_decoder(BufferSettings::new(FIRST_BUFFER_BYTES, FLUSH_BYTES))
    }
}
