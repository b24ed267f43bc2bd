package myrmex.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opcodes and corners that a changed kernel may reach, and the shipped ones do not. */
class StandInOpcodeTest {
  /** Lane 5 stores {@code r}, if the code has set it, or else {@code d}. */
  private static final String KERNEL =
      """
      .visible .entry probe(.param .u64 out) {
        .reg .b32 r, s; .reg .b64 d, address; .reg .pred p;
        .shared .align 8 .b8 table[16];
        .local .align 8 .b8 stack[8];
        mov.b32 r, 0; mov.b64 d, 0;
        %s;
        setp.ne.s32 p, r, 0; @p cvt.s64.s32 d, r;
        ld.param.u64 address, [out];
        setp.eq.s32 p, %%laneid, 5; @p st.global.u64 [address], d;
      }
      """;

  private enum Buffer {
    OUT
  }

  @BeforeAll
  static void loadStandIn() throws IOException, InterruptedException {
    StandIn.load();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '=',
      textBlock =
          """
          mul.hi.u64 d, -1, 16 = 15
          mul.hi.s32 r, -1, 16 = -1
          mad.lo.s32 r, 65536, 65536, 7 = 7
          mad.wide.s32 d, -65536, 65536, 1 = -4294967295
          div.s32 r, -7, 2 = -3
          rem.s64 d, -7, 2 = -1
          abs.s32 r, -7 = 7
          min.u32 r, -1, 3 = 3
          shl.b32 r, 1, 32 = 0
          shr.s32 r, -8, 40 = -1
          shr.u64 d, -1, 64 = 0
          popc.b64 r, -1 = 64
          clz.b32 r, 0 = 32
          brev.b64 d, 0x4000000000000000 = 2
          bfind.s32 r, -6 = 2
          bfind.shiftamt.u32 r, 0 = -1
          bfe.u32 r, 0xABCD, 4, 8 = 188
          bfe.s32 r, 0xABCD, 4, 8 = -68
          bfe.u64 d, -1, 60, 8 = 15
          bfe.s64 d, -2, 70, 8 = -1
          bfi.b64 d, 0xF, 1, 32, 2 = 12884901889
          prmt.b32 r, 0x03020100, 0x87060504, 0xF741 = -7928831
          shf.l.wrap.b32 r, 0x80000000, 1, 33 = 3
          shf.r.clamp.b32 r, 0, 9, 33 = 9
          cvt.s32.s8 r, 0x180 = -128
          cvt.u64.u16 d, -1 = 65535
          setp.hi.u32 p, -1, 0; selp.b32 r, 1, 2, p = 1
          shfl.sync.up.b32 r, %laneid, 2, 0, -1 = 3
          shfl.sync.up.b32 r, %laneid, 6, 0, -1 = 5
          shfl.sync.down.b32 r, %laneid, 3, 0x1c1f, -1 = 5
          shfl.sync.idx.b32 r, %laneid, 2, 0x1c1f, -1 = 6
          setp.lt.u32 p, %laneid, 30; vote.sync.ballot.b32 r, !p, -1 = -1073741824
          setp.lt.u32 p, %laneid, 30; vote.sync.all.pred p, p, -1; selp.b32 r, 1, 2, p = 2
          shr.u32 s, %laneid, 2; match.any.sync.b32 r, s, -1 = 240
          st.local.v2.u32 [stack], {1, %laneid}; ld.local.u8 r, [stack+4] = 5
          setp.eq.s32 p, %laneid, 0; @p st.shared.u32 [table+8], -9; bar.sync 0; \
          atom.shared.max.s32 s, [table+8], %laneid; bar.sync 0; ld.shared.s32 d, [table+8] = 31
          """)
  void givesWhatThePtxManualDefines(String code, long expected) throws InterruptedException {
    GpuContext context = new GpuContext(Gpu.find(0), unused -> KERNEL.formatted(code));
    GpuFunction probe = context.function("probe", "probe");
    try (DeviceMemory<Buffer> memory = new DeviceMemory<>(context, Buffer.class)) {
      memory.reserve(Buffer.OUT, Long.BYTES);
      probe.launch(1, 0, memory.parameters());
      assertThat(memory.downloadLongs(Buffer.OUT, 1)).containsExactly(expected);
    }
  }
}
