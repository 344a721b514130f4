#pragma once

// The dungeon's pixel art, in the inks that look.cpp lists.
namespace gridstep::dungeon::art {

// Walkers face down, up and right, each standing and then with either foot forward.
inline constexpr const char* player = R"(
  ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk...
  ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk..
  ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk..
  ..khsssshk.. ..khsssshk.. ..khsssshk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhsssk.. ..khhhsssk.. ..khhhsssk..
  ..kskssksk.. ..kskssksk.. ..kskssksk.. ..khhhhhhk.. ..khhhhhhk.. ..khhhhhhk.. ..khhssksk.. ..khhssksk.. ..khhssksk..
  ..kssssssk.. ..kssssssk.. ..kssssssk.. ..kshhhhsk.. ..kshhhhsk.. ..kshhhhsk.. ..khsssssk.. ..khsssssk.. ..khsssssk..
  .kk******kk. .kk******kk. .kk******kk. .kk******kk. .kk******kk. .kk******kk. ...k****k... ...k****k... ...k****k...
  .ks******sk. .ks******sk. .ks******sk. .ks******sk. .ks******sk. .ks******sk. ...k**s*k... ...k**s*k... ...k**s*k...
  .kkBByyBBkk. .kkBByyBBkk. .kkBByyBBkk. .kkBBBBBBkk. .kkBBBBBBkk. .kkBBBBBBkk. ...kBBBBk... ...kBBBBk... ...kBBBBk...
  ..k******k.. ..k******k.. ..k******k.. ..k******k.. ..k******k.. ..k******k.. ...k****k... ...k****k... ...k****k...
  ...kBkkBk... ...kBkkkk... ...kkkkBk... ...kBkkBk... ...kBkkkk... ...kkkkBk... ....kBBk.... ..kBkkkBk... ...kBBkk....
  ...kkkkkk... ...kBk...... ......kBk... ...kkkkkk... ...kBk...... ......kBk... ....kkkkk... ..kkk..kkk.. ...kkkk.....)";

inline constexpr const char* goblin = R"(
  ............ ............ ............ ............ ............ ............ ............ ............ ............
  ............ ............ ............ ............ ............ ............ ............ ............ ............
  kk.kkkkkk.kk kk.kkkkkk.kk kk.kkkkkk.kk kk.kkkkkk.kk kk.kkkkkk.kk kk.kkkkkk.kk .kk.kkkkk... .kk.kkkkk... .kk.kkkkk...
  kgkggggggkgk kgkggggggkgk kgkggggggkgk kgkggggggkgk kgkggggggkgk kgkggggggkgk .kgkgggggk.. .kgkgggggk.. .kgkgggggk..
  .kggrggrggk. .kggrggrggk. .kggrggrggk. .kggggggggk. .kggggggggk. .kggggggggk. ..kggggrgkk. ..kggggrgkk. ..kggggrgkk.
  ..kggggggk.. ..kggggggk.. ..kggggggk.. ..kggggggk.. ..kggggggk.. ..kggggggk.. ...kggggggk. ...kggggggk. ...kggggggk.
  ..kGwkkwGk.. ..kGwkkwGk.. ..kGwkkwGk.. ..kGGGGGGk.. ..kGGGGGGk.. ..kGGGGGGk.. ...kGGGwkk.. ...kGGGwkk.. ...kGGGwkk..
  .kgkbbbbkgk. .kgkbbbbkgk. .kgkbbbbkgk. .kgkbbbbkgk. .kgkbbbbkgk. .kgkbbbbkgk. ...kbbgbk... ...kbbgbk... ...kbbgbk...
  .kkkbbbbkkk. .kkkbbbbkkk. .kkkbbbbkkk. .kkkbbbbkkk. .kkkbbbbkkk. .kkkbbbbkkk. ...kbbbbk... ...kbbbbk... ...kbbbbk...
  ...kBBBBk... ...kBBBBk... ...kBBBBk... ...kBBBBk... ...kBBBBk... ...kBBBBk... ...kBBBBk... ...kBBBBk... ...kBBBBk...
  ...kBkkBk... ...kBkkkk... ...kkkkBk... ...kBkkBk... ...kBkkkk... ...kkkkBk... ....kBBk.... ..kBkkkBk... ...kBBkk....
  ...kkkkkk... ...kBk...... ......kBk... ...kkkkkk... ...kBk...... ......kBk... ....kkkkk... ..kkk..kkk.. ...kkkk.....)";

inline constexpr const char* ogre = R"(
  .kwkkkkkkwk. .kwkkkkkkwk. .kwkkkkkkwk. .kwkkkkkkwk. .kwkkkkkkwk. .kwkkkkkkwk. ...kkwkkk... ...kkwkkk... ...kkwkkk...
  .kwppppppwk. .kwppppppwk. .kwppppppwk. .kwppppppwk. .kwppppppwk. .kwppppppwk. ..kppwpppk.. ..kppwpppk.. ..kppwpppk..
  ..kpyppypk.. ..kpyppypk.. ..kpyppypk.. ..kppppppk.. ..kppppppk.. ..kppppppk.. ..kppppypk.. ..kppppypk.. ..kppppypk..
  .kkppppppkk. .kkppppppkk. .kkppppppkk. .kkPPPPPPkk. .kkPPPPPPkk. .kkPPPPPPkk. .kkpppppppk. .kkpppppppk. .kkpppppppk.
  kpkwkkkkwkpk kpkwkkkkwkpk kpkwkkkkwkpk kppppppppppk kppppppppppk kppppppppppk kpppPPkkwk.. kpppPPkkwk.. kpppPPkkwk..
  kppPPPPPPppk kppPPPPPPppk kppPPPPPPppk kppppPPppppk kppppPPppppk kppppPPppppk kppppPPPPk.. kppppPPPPk.. kppppPPPPk..
  kpkppppppkpk kpkppppppkpk kpkppppppkpk kpkppPPppkpk kpkppPPppkpk kpkppPPppkpk kpPppPppppk. kpPppPppppk. kpPppPppppk.
  kPkppppppkPk kPkppppppkPk kPkppppppkPk kPkppppppkPk kPkppppppkPk kPkppppppkPk .kPppPppppk. .kPppPppppk. .kPppPppppk.
  .kkBBmmBBkk. .kkBBmmBBkk. .kkBBmmBBkk. .kkBBBBBBkk. .kkBBBBBBkk. .kkBBBBBBkk. ..kBBBBBmk.. ..kBBBBBmk.. ..kBBBBBmk..
  ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk.. ..kbbbbbbk..
  ...kBkkBk... ...kBkkkk... ...kkkkBk... ...kBkkBk... ...kBkkkk... ...kkkkBk... ....kBBk.... ..kBkkkBk... ...kBBkk....
  ...kkkkkk... ...kBk...... ......kBk... ...kkkkkk... ...kBk...... ......kBk... ....kkkkk... ..kkk..kkk.. ...kkkk.....)";

inline constexpr const char* floor = R"(
  ***********f ***********f ***********f
  ***********f ***********f ***********f
  ***********f **FF*******f ***********f
  ***********f ***********f *******f***f
  ***********f ***********f ********ff*f
  ***********f ***********f ***********f
  ***********f ***********f ***********f
  ***********f ********F**f ***********f
  ***********f ***********f ***F*******f
  ***********f ***********f ***********f
  ***********f ***********f ***********f
  ffffffffffff ffffffffffff ffffffffffff)";

inline constexpr const char* wall = R"(
  111113111113 111113111113
  222223222223 222223222223
  222223222223 222223223223
  333333333333 333333333333
  113111113111 113111113111
  223222223222 223222223222
  223222223222 223322223222
  333333333333 333333333333
  111113111113 111113111113
  222223222223 222223222223
  222223222223 222233222223
  333333333333 333333333333)";

inline constexpr const char* water = R"(
  uuuuuuuuuuuu uuuuuuuuuuuu
  uuuuuuuuuuuu uuuuuuuuuuuu
  uuUUuuuuuuuu uuuuuuuuuuuu
  uUuuUUuuuuuu uuuuuuuuuuuu
  uuuuuuuuuuuu uuuuuUUuuuuu
  uuuuuuuuuuuu uuuuUuuUUuuu
  uuuuuuuuuuuu uuuuuuuuuuuu
  uuuuuuuuuuuu uuuuuuuuuuuu
  uuuuuuuUUuuu uuuuuuuuuuuu
  uuuuuuUuuUuu uuuuuuuuuuuu
  uuuuuuuuuuuu uUUuuuuuuuuu
  uuuuuuuuuuuu uuuuuuuuuuuu)";

inline constexpr const char* door = R"(
  333kkkkkk333
  3kkbbBbbbkk3
  3kbbbBbbBbk3
  kbbbbBbbBbbk
  kMMMMMMMMMMk
  kbbbyyyybbbk
  kbbbykkybbbk
  kbbbyykybbbk
  kMMMooooMMMk
  kbbbbBbbBbbk
  kbbbbBbbBbbk
  kBBBBBBBBBBk)";

inline constexpr const char* exit = R"(
  yyyyyyyyyyyy
  ykkkkkkkkkky
  ywwkkkkkkkky
  ywwkkkkkkkky
  ywwmmkkkkkky
  ywwmmkkkkkky
  ywwmmMMkkkky
  ywwmmMMkkkky
  ywwmmMM22kky
  ywwmmMM22kky
  ywwmmMM2233y
  oooooooooooo)";

inline constexpr const char* key = R"(
  ............
  ............
  .kkkk.......
  kyyyyk......
  kykkykkkkkk.
  kykkyyyyyyyk
  kyyyykkkykyk
  .kook..kokok
  ..kk....k.k.
  ............
  ............
  ............)";

inline constexpr const char* coin = R"(
  ............
  ............
  ....kkkk....
  ...kyyyyk...
  ..kywyyyok..
  ..kywyoyok..
  ..kyyyoyok..
  ..kyyyyyok..
  ...kooook...
  ....kkkk....
  ............
  ............)";

inline constexpr const char* heart = R"(
  ............
  ............
  ..kkk..kkk..
  .krrrkkrrrk.
  .krwrrrrrrk.
  .krrrrrrrRk.
  ..krrrrrRk..
  ...krrrRk...
  ....krRk....
  .....kk.....
  ............
  ............)";

inline constexpr const char* potion = R"(
  ............
  ....kkkk....
  ....kbbk....
  ....kmmk....
  ...kmmmmk...
  ..kmmmmmmk..
  ..krwrrrrk..
  ..krrrrrRk..
  ..krrrrRRk..
  ...kRRRRk...
  ....kkkk....
  ............)";

inline constexpr const char* dagger = R"(
  ............
  ............
  .......kkk..
  ......kwmk..
  .....kwmMk..
  ...kkwmMk...
  ...kbmMk....
  ...kBbk.....
  ..kBkkk.....
  ..kk........
  ............
  ............)";

inline constexpr const char* sword = R"(
  .........kkk
  ........kwmk
  .......kwmMk
  ......kwmMk.
  .kk..kwmMk..
  .kykkwmMk...
  ..kywmMk....
  ..kkyMk.....
  .kbbkyk.....
  kybk.kyk....
  kyk...kk....
  .k..........)";

inline constexpr const char* leather = R"(
  ............
  ..kkk..kkk..
  .kbbbkkbbbk.
  kbbbbBBbbbbk
  kBBbsbbbbBBk
  .kkbsbbbBkk.
  ..kbbbbbBk..
  ..kBByyBBk..
  ..kbbbbbBk..
  ..kBBBBBBk..
  ...kkkkkk...
  ............)";

inline constexpr const char* mail = R"(
  ............
  ..kkk..kkk..
  .kmmmkkmmmk.
  kmmmmMMmmmmk
  kMMmwmmmmMMk
  .kkmwmmmMkk.
  ..kmmmmmMk..
  ..kMMyyMMk..
  ..kmmmmmMk..
  ..kMMMMMMk..
  ...kkkkkk...
  ............)";

}  // namespace gridstep::dungeon::art
