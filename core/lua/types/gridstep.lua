---@meta
-- Gridstep's game interface, for the Lua language server. Nothing here is run.

--- A whole number, true or false, or text.
---@alias Value any
---@alias Values table<string, Value>
---@alias Direction "left"|"right"|"up"|"down"
---@alias Shape "square"|"circle"|"diamond"|"triangle"|"hexagon"|"star"|"heart"|"cross"|"fill"|"outline"|Lines
---@alias Lines "stripes_across"|"stripes_down"|"ring"
--- 0xRRGGBB, or "#rrggbb".
---@alias Colour integer|string

--- Counted from 0, from the top left.
---@class Place
---@field x integer
---@field y integer
---@field layer? integer
---@field board? integer

---@class Size
---@field width integer
---@field height integer

--- A copy: it doesn't follow the piece's later moves. It serves as a place and as an id too.
---@class Piece: Place
---@field id integer
---@field name string
---@field layer integer
---@field board integer

--- Letters by row and column, from 0: `grid[y][x]`.
---@class Grid: Size
---@field [integer] table<integer, string>

--- Its `kind`, and the fields that the game declares for that.
---@class Action
---@field kind? string
---@field [string] any

---@class Cue
---@field name string
---@field value? integer
---@field at? Place
---@field board? integer
---@field seats? integer[] Who gets it, in a session with secrets.

---@class FieldType
---@field type? "integer"|"flag"|"text"|"rows"|"cell"|"direction"|"ids"|"choice"|"list"
---@field name? string In a list of fields, which keeps its order.
---@field help? string
---@field default? any
---@field min? integer Of an integer, or of a list's length.
---@field max? integer
---@field options? string[] Of a choice.
---@field count? integer Of ids.
---@field of? string|FieldType|Fields A list's items.
---@field fields? Fields Those of a group that stands in a list.
---@field secret? boolean Clients aren't told it.
---@field leave_out? boolean It isn't written while it has its default.

---@alias Fields table<string, string|table>|FieldType[]

---@class Skin
---@field piece? string
---@field when? Values
---@field colour? Colour
---@field shape? Shape
---@field mark? Shape
---@field label? string
---@field sheet? string
---@field clips? {facing: string?, frames: integer[], delay: integer?, mirrored: boolean?}[]
---@field icon? string[]
---@field depth? integer
---@field picture? string A file in `assets/`.
---@field frame_size? Size In pixels, if the picture is a sheet of frames.
---@field frame? integer
---@field opaque? boolean

---@class Meter
---@field stat string
---@field label? string
---@field gauge? "text"|"hearts"|"bar"|"countdown"|"pieces"
---@field max? string
---@field icon? string
---@field quiet? boolean

---@class Effect
---@field cue? string
---@field event? "create"|"destroy"|"move"|"swap"|"update"
---@field sound? string A file in `assets/`.
---@field text? string
---@field colour? Colour
---@field sparks? boolean
---@field shake? boolean
---@field blast? "row"|"column"|"ring"

---@class Control
---@field label? string
---@field action Values
---@field keys? string[]
---@field gesture? "tap"|"drag"|"swipe_left"|"swipe_right"|"swipe_up"|"swipe_down"
---@field button? string
---@field repeats? "each_turn"|"timed"
---@field delay? integer
---@field interval? integer
---@field ids? string
---@field when? Values
---@field on_rival_board? boolean
---@field preview? "swap"|"move"

---@class Look
---@field skins? Skin[]
---@field inks? table<string, Colour>
---@field floor? Skin
---@field meters? Meter[]
---@field effects? Effect[]
---@field controls? Control[]
---@field cursor? Size
---@field hidden_rows? string
---@field follow? string
---@field rise? {offset: string, since: string, rate: string, next_row: string, shift: string}
---@field captions? {text: string?, own: string?}[]
---@field rejections? table<string, string>
---@field cooperative? boolean
---@field background? string A file in `assets/`.
---@field win_sound? string
---@field lose_sound? string
---@field fog? string

--- What a script returns. In a hook, `self` is the session's own table, and `self.config` its values.
---@class Game
---@field name string
---@field rules? integer
---@field title? string
---@field summary? string
---@field seats? integer|integer[] The fewest and the most.
---@field pace? "turns"|"realtime"
---@field out_of_turn? "hold"|"reject"
---@field free_actions? string[] Kinds of action that are played whoever has the turn, and take none.
---@field backend_actions? string[] Kinds that are free too, and that only the backend can send.
---@field on_device? boolean Its rules are public, so players can run them offline.
---@field config? any
---@field actions? table<string, Fields>
---@field letters? string[][] Each is a letter, a piece, and maybe a prop that must be true.
---@field blank? string
---@field look? Look
---@field set_up? fun(self: Game, world: World)
---@field judge? fun(self: Game, world: World, seat: integer, action: Action): any, string?
---@field play? fun(self: Game, world: World, seat: integer, action: Action)
---@field legal_actions? fun(self: Game, world: World, seat: integer): Action[]
---@field best_action? fun(self: Game, world: World, seat: integer): Action?
---@field scope? fun(self: Game, world: World, seat: integer, action: Action): Place[]?
---@field resigned? fun(self: Game, world: World, seat: integer)
---@field turn_timed_out? fun(self: Game, world: World, seat: integer)
---@field check? fun(self: Game, world: World)

---@class Random
local Random = {}

--- 32 random bits.
---@return integer
function Random:word() end

--- From 0 to count - 1.
---@param count integer
---@return integer
function Random:below(count) end

--- Both are included.
---@param min integer
---@param max integer
---@return integer
function Random:between(min, max) end

---@param list any[]
---@return any
function Random:pick(list) end

--- In place.
---@param list any[]
---@return any[]
function Random:shuffle(list) end

--- A stream of its own.
---@return Random
function Random:fork() end

--- One that will draw the same as this one.
---@return Random
function Random:copy() end

---@class Signal
local Signal = {}

--- Ends the waits of the scripts that wait for it.
function Signal:raise() end

---@class Gridstep
gridstep = {}

---@type Direction[]
gridstep.directions = {}

--- For `judge`: hold the input, and ask again in the next tick.
---@type lightuserdata
gridstep.WAIT = nil

--- Every cell, row by row.
---@param size Size
---@return fun(): Place
function gridstep.cells(size) end

--- The neighbouring place.
---@param place Place
---@param direction Direction
---@return Place
function gridstep.step(place, direction) end

--- Refuses the config if the rows differ in length, or hold another letter.
---@param field string
---@param rows string[]
---@param allowed string
---@return Grid
function gridstep.read_grid(field, rows, allowed) end

--- As in "layout, row 2, column 5".
---@param field string
---@param cell Place
---@return string
function gridstep.name_cell(field, cell) end

--- In `set_up`: this config can't be played. The player is told the reason.
---@param reason string
---@return any
function gridstep.refuse(reason) end

---@return Signal
function gridstep.signal() end

--- A stream that is no part of the world, so a bot may draw from it.
---@param seed string
---@return Random
function gridstep.random(seed) end

--- The lines of a data file, sorted by their bytes. It is read-only, and held once for all sessions.
---@class WordList
---@field [integer] string
---@operator len: integer
local WordList = {}

---@param text string
---@return boolean
function WordList:has(text) end

--- Whether any line begins with the text, or is it.
---@param text string
---@return boolean
function WordList:has_prefix(text) end

---@param path string Such as `data/words.txt`.
---@return WordList
function gridstep.word_list(path) end

--- In `best_action`: the share of its limit that is left, from 100 down to 0. It is the same in every run.
---@return integer
function gridstep.budget() end

---@class World
local World = {}

--- The present tick.
---@return integer
function World:now() end

--- `math.random` draws from it too.
---@return Random
function World:random() end

--- In `set_up` only. Gives the board's number.
---@param size Size
---@param layers? integer
---@param hidden_rows? integer
---@return integer
function World:add_board(size, layers, hidden_rows) end

---@param board? integer
---@return Size
function World:size(board) end

--- The move counter.
---@param board? integer
---@return integer
function World:busy(board) end

--- Whether the cell is on its board.
---@param place Place
---@return boolean
function World:contains(place) end

--- A moving piece is found where it is going.
---@param place Place
---@return Piece?
function World:at(place) end

---@param place Place
---@param name string
---@return boolean
function World:holds(place, name) end

--- Oldest first.
---@param name? string
---@return Piece[]
function World:pieces(name) end

---@param id integer|Piece
---@return Piece?
function World:find(id) end

--- An error if it is gone.
---@param id integer|Piece
---@return Piece
function World:piece(id) end

---@param id integer|Piece
---@return Values
function World:props(id) end

--- An error if the piece doesn't have it, unless `otherwise` is given.
---@param id integer|Piece
---@param name string
---@param otherwise? any
---@return Value
function World:prop(id, name, otherwise) end

--- The piece whose move or destroy still takes up the cell.
---@param place Place
---@return Piece?
function World:leaving(place) end

--- Nothing is there, on its way there, or still leaving.
---@param place Place
---@return boolean
function World:vacant(place) end

---@param layer? integer
---@param board? integer
---@return Place[]
function World:vacant_cells(layer, board) end

--- Whether a running event starts or ends there.
---@param place Place
---@return boolean
function World:touched(place) end

--- Gives the id.
---@param name string
---@param place Place
---@param ticks? integer
---@param props? Values
---@return integer
function World:create(name, place, ticks, props) end

---@param id integer|Piece
---@param ticks? integer
---@param toward? Place
function World:destroy(id, ticks, toward) end

---@param id integer|Piece
---@param to Place
---@param ticks? integer
function World:move(id, to, ticks) end

---@param from Place
---@param to Place
---@param ticks? integer
function World:swap(from, to, ticks) end

--- Merges them into the piece's own.
---@param id integer|Piece
---@param props Values
function World:update(id, props) end

---@param id integer|Piece
---@param name string
---@param props? Values
function World:rename(id, name, props) end

--- A hint for sound and effects.
---@param cue Cue|string
function World:cue(cue) end

--- Waits until every event that this script started has ended.
function World:settled() end

--- Waits until no event runs on the board.
---@param board? integer
function World:still(board) end

--- Waits for so long, or for a signal.
---@param ticks integer
---@overload fun(self: World, signal: Signal, ticks?: integer)
function World:wait(ticks) end

--- Runs `script(...)` beside the others, from this tick on.
---@param script function
---@param ... any
function World:start(script, ...) end

---@param name string
---@param value Value
---@overload fun(self: World, seat: integer, name: string, value: Value)
function World:set_stat(name, value) end

--- Gives the sum.
---@param name string
---@param amount integer
---@return integer
---@overload fun(self: World, seat: integer, name: string, amount: integer): integer
function World:add_stat(name, amount) end

--- An error if it isn't set.
---@param name string
---@return Value
---@overload fun(self: World, seat: integer, name: string): Value
function World:stat(name) end

--- In `set_up` only.
function World:keep_secrets() end

--- Only those seats see it as it is.
---@param id integer|Piece
---@param seats integer[]
---@param disguise? string
function World:conceal(id, seats, disguise) end

---@param id integer|Piece
function World:reveal(id) end

---@param name string
---@param seats integer[]
---@overload fun(self: World, seat: integer, name: string, seats: integer[])
function World:conceal_stat(name, seats) end

---@param name string
---@overload fun(self: World, seat: integer, name: string)
function World:reveal_stat(name) end

--- A viewer is a seat, or nil for the spectators.
---@param viewer integer?
---@param id integer|Piece
---@return boolean
function World:sees(viewer, id) end

---@param viewer integer?
---@param name string
---@return boolean
function World:sees_stat(viewer, name) end

---@param viewer integer?
---@param place Place
---@return Piece?
function World:seen_at(viewer, place) end

---@param viewer integer?
---@param name? string
---@return Piece[]
function World:seen_pieces(viewer, name) end

---@return integer
function World:seats() end

--- In `set_up` only.
---@param seat integer
---@param board integer
function World:set_board(seat, board) end

---@param seat integer
---@return integer
function World:board_of(seat) end

---@param seat integer
---@return integer
function World:held_inputs(seat) end

---@param seat integer
---@return boolean
function World:playing(seat) end

---@return integer[]
function World:playing_seats() end

--- Takes it out of play.
---@param seat integer
function World:retire(seat) end

---@return integer
function World:turn() end

--- Who plays once the running turn is over.
---@param seat integer
function World:give_turn(seat) end

--- From the next turn on, all seats play at once.
function World:act_together() end

function World:take_turns() end

---@return boolean
function World:acting_together() end

---@param seat integer
---@return boolean
function World:has_turn(seat) end

--- Ends the session with this tick.
---@param reason string
---@param winners? integer[]
function World:finish(reason, winners) end

---@return boolean
function World:ended() end
