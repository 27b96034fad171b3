-- wgen for LuaJIT and LÖVE: planets, overworlds and levels for games. It needs libwgen.so or
-- wgen.dll where the system looks for libraries. A call that fails raises a wgen.Error.
local ffi = require("ffi")

-- @HEADER@

local native = ffi.load("wgen")
local context = ffi.gc(native.wgen_open(nil), native.wgen_close)

local STATUSES = { "usage", "bad-input", "unmet", "limit", "no-memory", "cancelled", "io", "broken" }
local CELL_TYPES = { [0] = "uint8_t", "uint16_t", "uint32_t", "int32_t", "float", "int64_t", "uint32_t", "uint8_t" }
local SEPARATORS = { range = "..", size = "x" }
local MILLION = 1e6
local KILOBYTE = 1024
local RGBA_HEADER_BYTES = 16

-- The kind of each option that can be a list, by stage or format.
local kinds = {}

---@alias wgen.File string|{name: string?, bytes: string} A built-in name, a path, or the file itself
---@alias wgen.Numbers number|string|number[]
---@alias wgen.Word string|number|(string|number)[]

local wgen = { version = ffi.string(native.wgen_version()) }

---A value: no call changes it.
---@class wgen.World
---@field seed string
---@field space string Its word in wgen(5), such as "grid"
---@field columns integer Of its layers
---@field rows integer
---@field warnings string[] What the stage that made it warned of
---@field package pointer ffi.cdata*?
local World = {}
World.__index = World
World.__tostring = function(self)
    return ("wgen %s, seed %s"):format(self.space, self.seed)
end

---@class wgen.Error
---@field status string As in wgen(3), such as "usage" or "unmet"
---@field message string
local Error = {}
Error.__tostring = function(self)
    return "wgen: " .. self.message
end

local function raise(status, message)
    error(setmetatable({ status = status, message = message }, Error))
end

local function need(status)
    if status ~= native.WGEN_OK then
        raise(STATUSES[tonumber(status)], ffi.string(native.wgen_message(context)))
    end
end

-- What a function gives for 0, 1, 2 and so on, until NULL.
local function texts(text_at)
    local list = {}
    while text_at(#list) ~= nil do
        list[#list + 1] = ffi.string(text_at(#list))
    end
    return list
end

local function result(index)
    local name, size = ffi.new("const char *[1]"), ffi.new("size_t[1]")
    local bytes = native.wgen_result(context, index or 0, name, size)
    if bytes ~= nil then
        return ffi.string(bytes, size[0]), ffi.string(name[0])
    end
end

local function word_of(name, item, files)
    if type(item) == "table" then
        local bytes = item.bytes or raise("usage", ("'%s' takes text, numbers or { bytes = ... }"):format(name))
        local unnamed, count = name .. ".txt", 1
        while files[unnamed] do
            count = count + 1
            unnamed = name .. count .. ".txt"
        end
        files[item.name or unnamed] = bytes
        return item.name or unnamed
    elseif type(item) == "boolean" then
        return item and "yes" or "no"
    end
    -- Whole numbers up to 2^53 keep every digit.
    local word = type(item) == "number" and ("%.16g"):format(item) or tostring(item)
    return word:find("\0", 1, true) and raise("usage", "a value cannot hold a zero byte") or word
end

local function is_list(value)
    return type(value) == "table" and (value[1] ~= nil or next(value) == nil)
end

local function words_of(target, options, files)
    local words = {}
    if options == wgen then
        raise("usage", "call wgen's functions with a dot, as in wgen.plan({ seed = 7 })")
    elseif options ~= nil and (type(options) ~= "table" or options[1] ~= nil) then
        raise("usage", "options go in a table, by name, such as { seed = 7 }")
    end
    for key, value in pairs(options or {}) do
        local name, parts = key:gsub("_$", ""):gsub("_", "-"), {}
        local kind = (kinds[target] or {})[name]
        for i, item in ipairs(is_list(value) and value or { value }) do
            parts[i] = word_of(name, item, files)
        end
        if kind ~= "files" and kind ~= "texts" then
            parts = { table.concat(parts, SEPARATORS[kind] or ",") }
        end
        for _, part in ipairs(parts) do
            words[#words + 1], words[#words + 2] = name, part
        end
    end
    return words
end

-- Calls `use` with the library's list of options, and lends it their files meanwhile.
local function with_options(target, options, use)
    local files = {}
    local words = words_of(target, options, files)
    local list = ffi.new("const char *[?]", #words + 1, words)
    list[#words] = nil
    for name, bytes in pairs(files) do
        need(native.wgen_add_file(context, name, bytes, #bytes))
    end
    local done, first, second = pcall(use, list, words)
    for name in pairs(files) do
        native.wgen_add_file(context, name, nil, 0)
    end
    if not done then
        error(first, 0)
    end
    return first, second
end

local function pointer_of(world)
    if getmetatable(world) ~= World then
        raise("usage", "this needs a world; call its methods with a colon, as in world:hash()")
    end
    return world.pointer or raise("usage", "the world has been released")
end

local function adopt(pointer)
    local size = ffi.new("int[2]")
    local world = {
        pointer = ffi.gc(pointer, native.wgen_release),
        seed = ffi.string(native.wgen_seed(pointer)),
        space = ffi.string(native.wgen_space(pointer, size, size + 1)),
        warnings = texts(function(index) return native.wgen_warning(context, index) end),
    }
    world.columns, world.rows = size[0], size[1]
    -- The collector cannot see the library's memory, so it is told to work for that much.
    collectgarbage("step", tonumber(native.wgen_size(pointer)) / KILOBYTE)
    return setmetatable(world, World)
end

-- `make` calls the library with the place for what comes out.
local function adopt_one(make)
    local made = ffi.new("wgen_world *[1]")
    need(make(made))
    return adopt(made[0])
end

local function adopt_all(make)
    local made, count, worlds = ffi.new("wgen_world *const *[1]"), ffi.new("size_t[1]"), {}
    need(make(made, count))
    for i = 1, tonumber(count[0]) do
        worlds[i] = adopt(made[0][i - 1])
    end
    return worlds
end

local function run(several, stage, options, world)
    local input = world and pointer_of(world)
    return with_options(stage, options, function(list)
        return (several and adopt_all or adopt_one)(function(...)
            return (several and native.wgen_run_all or native.wgen_run)(context, stage, list, input, ...)
        end)
    end)
end

local function with_file(file, options)
    local all = { file = file }
    for key, value in pairs(options or {}) do
        all[key] = value
    end
    return all
end

---A stage by its name: "sphere", or "import points" with the option `file`.
---@param stage string
---@param options table?
---@return wgen.World
function wgen.run(stage, options)
    return run(false, stage, options)
end

---The same where several worlds may come out.
---@param stage string
---@param options table?
---@return wgen.World[]
function wgen.run_all(stage, options)
    return run(true, stage, options)
end

---From a stream of one world, in either form.
---@param stream string
---@return wgen.World
function wgen.read(stream)
    return adopt_one(function(made) return native.wgen_read(context, stream, #stream, made) end)
end

---@param stream string
---@return wgen.World[]
function wgen.read_all(stream)
    return adopt_all(function(...) return native.wgen_read_all(context, stream, #stream, ...) end)
end

---For options that give text and not a world: "tiles" with `lint`, or "import kit".
---@param stage string
---@param options table
---@return string
function wgen.answer(stage, options)
    return (with_options(stage, options, function(list)
        need(native.wgen_answer(context, stage, list))
        return result()
    end))
end

---What the last call noted, such as the scale to give an engine.
---@return string[]
function wgen.notes()
    return texts(function(index) return native.wgen_note(context, index) end)
end

---A stage by its name.
---@param stage string
---@param options table?
---@return wgen.World
function World:run(stage, options)
    return run(false, stage, options, self)
end

---@param stage string
---@param options table?
---@return wgen.World[]
function World:run_all(stage, options)
    return run(true, stage, options, self)
end

---Its bytes as a stream ("text" or "binary"), an export or a picture.
---@param format string
---@param options table?
---@return string bytes
---@return table<string, string> beside The files that belong beside it, by name
function World:write(format, options)
    return with_options(format, options, function(list)
        need(native.wgen_write(context, pointer_of(self), format, list, nil, nil))
        local beside = {}
        for index = 1, math.huge do
            local bytes, name = result(index)
            if not bytes then
                return result(), beside
            end
            beside[name] = bytes
        end
    end)
end

---wgen-render's picture. The results fit `love.image.newImageData`.
---@param options table?
---@return integer width
---@return integer height
---@return "rgba8" format
---@return string pixels
function World:picture(options)
    local bytes = self:write("rgba", options)
    local header = ffi.cast("const uint32_t *", bytes)
    return header[2], header[3], "rgba8", bytes:sub(RGBA_HEADER_BYTES + 1)
end

---Whether a stage or a format works on it: "coast", or "export tiled".
---@param name string
---@return boolean
function World:suits(name)
    return native.wgen_suits(pointer_of(self), name) ~= 0
end

---Verifies its promises. A node's level may be held to its overworld.
---@param overworld wgen.World?
---@param required string? As wgen-check's --require
---@return boolean holds
---@return string report A line for each promise
function World:check(overworld, required)
    local status = native.wgen_check(context, pointer_of(self), overworld and pointer_of(overworld), required)
    if status ~= native.WGEN_BROKEN then
        need(status)
    end
    return status == native.WGEN_OK, (result())
end

---As `wgen-info --json`.
---@return string
function World:info()
    need(native.wgen_info(context, pointer_of(self)))
    return (result())
end

---The shell pipeline that remakes it.
---@return string
function World:history()
    need(native.wgen_history(context, pointer_of(self)))
    return (result())
end

---As `wgen-info --hash`.
---@return string
function World:hash()
    local hash = ffi.new("uint64_t[1]")
    need(native.wgen_hash(context, pointer_of(self), hash))
    return ("%016x"):format(hash[0])
end

---@param name string
---@return string?
function World:setting(name)
    local value = native.wgen_setting(pointer_of(self), name)
    return value ~= nil and ffi.string(value) or nil
end

---The names of its layers.
---@return string[]
function World:layers()
    return texts(function(index) return native.wgen_layer_name(pointer_of(self), index) end)
end

---The names of its tables.
---@return string[]
function World:tables()
    return texts(function(index) return native.wgen_table_name(pointer_of(self), index) end)
end

-- `find` is given the places for the type and the count.
local function cells_of(find)
    local kind, count = ffi.new("wgen_type[1]"), ffi.new("size_t[1]")
    local cells = find(kind, count)
    return cells, tonumber(kind[0]), tonumber(count[0])
end

---A copy of its cells as a C array, in which x and y are at `y * columns + x`, counting from 0.
---A tile is the code of its glyph. Nil if there is no such layer.
---@param name string
---@return ffi.cdata*?
function World:layer(name)
    local cells, kind, count = cells_of(function(...) return native.wgen_layer(pointer_of(self), name, ...) end)
    if cells ~= nil then
        local copy = ffi.new(CELL_TYPES[kind] .. "[?]", count)
        ffi.copy(copy, cells, ffi.sizeof(copy))
        return copy
    end
end

---A list of its values; empty if there is no such column.
---@param table_name string
---@param name string
---@return (string|number)[]
function World:column(table_name, name)
    local world, values = pointer_of(self), {}
    local known = native.wgen_texts(world, nil)
    local convert = {
        [native.WGEN_FIX] = function(cell) return tonumber(cell) / MILLION end,
        [native.WGEN_STR] = function(cell) return ffi.string(known[cell]) end,
        [native.WGEN_GLYPH] = string.char,
    }
    local cells, kind, count = cells_of(function(...) return native.wgen_column(world, table_name, name, ...) end)
    cells = ffi.cast("const " .. CELL_TYPES[kind] .. " *", cells)
    for row = 1, count do
        values[row] = (convert[kind] or tonumber)(cells[row - 1])
    end
    return values
end

---A Lua table for each row; none if there is no such table.
---@param name string
---@return table<string, string|number>[]
function World:table(name)
    local world, rows = pointer_of(self), {}
    for _, column in ipairs(texts(function(index) return native.wgen_column_name(world, name, index) end)) do
        for row, value in ipairs(self:column(name, column)) do
            rows[row] = rows[row] or {}
            rows[row][column] = value
        end
    end
    return rows
end

---Frees it now. Otherwise the collector does.
function World:release()
    native.wgen_release(self.pointer and ffi.gc(self.pointer, nil))
    self.pointer = nil
end

-- @METHODS@

return wgen
