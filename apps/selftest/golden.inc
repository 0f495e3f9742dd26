// The hash of each game. ./dev golden writes this file.
// clang-format off
0x0a943e8cd4505db0,
0x65a85bc22b3ee59d,
0x7c8794966637039b,
0xf0014081f00a00b8,
0x550b57d863548ec7,
0x3b9b0ce6b6d1c189,
