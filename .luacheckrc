std = "lua54"
max_line_length = 120
-- A type annotation cannot be folded.
max_comment_line_length = 200
exclude_files = { "build" }
-- LuaUnit finds tests by their global names.
files["**/*_test.lua"] = { globals = {}, ignore = { "11[123]/[Tt]est.*", "212/self" } }
-- Declarations of the C modules have no bodies.
files["lua/loshu/meta"] = { ignore = { "21.", "241" } }
