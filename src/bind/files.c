// loshu.core.files: what an output folder needs beyond Lua's own library. Failures are returned as by `io`.
#include "bind/bind.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define HASH_TYPE "loshu.sha256"

static int descriptor_of(lua_State *L) {
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    luaL_argcheck(L, stream->closef, 1, "the file is closed");
    return fileno(stream->f);
}

static int make_directory(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    return luaL_fileresult(L, mkdir(path, 0777) == 0 || errno == EEXIST, path);
}

static int absolute_path(lua_State *L) {
    char resolved[PATH_MAX];
    const char *path = luaL_checkstring(L, 1);
    if (!realpath(path, resolved))
        return luaL_fileresult(L, false, path);
    lua_pushstring(L, resolved);
    return 1;
}

static int change_directory(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    return luaL_fileresult(L, chdir(path) == 0, path);
}

// Returns whether no other process holds the lock on an open file, and takes it. It is not passed on by a fork, and
// ends with the process however that ends.
static int lock(lua_State *L) {
    struct flock whole = {.l_type = F_WRLCK};
    lua_pushboolean(L, fcntl(descriptor_of(L), F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN));
    return 1;
}

static int truncate_file(lua_State *L) {
    return luaL_fileresult(L, ftruncate(descriptor_of(L), luaL_checkinteger(L, 2)) == 0, NULL);
}

static int hash_add(lua_State *L) {
    size_t length;
    const char *bytes = luaL_checklstring(L, 2, &length);
    sha256_update(luaL_checkudata(L, 1, HASH_TYPE), length, (const uint8_t *)bytes);
    return 0;
}

static int push_digest(lua_State *L, struct sha256_ctx *hash) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    char hex[2 * sizeof digest];
    sha256_digest(hash, sizeof digest, digest);
    for (size_t i = 0; i < sizeof hex; i++)
        hex[i] = "0123456789abcdef"[digest[i / 2] >> (i % 2 ? 0 : 4) & 15];
    lua_pushlstring(L, hex, sizeof hex);
    return 1;
}

static int hash_finish(lua_State *L) {
    return push_digest(L, luaL_checkudata(L, 1, HASH_TYPE));
}

// With text, returns its SHA-256 in hexadecimal. Without, returns a hash with `add` and `finish`.
static int sha256(lua_State *L) {
    size_t length;
    const char *bytes = luaL_optlstring(L, 1, NULL, &length);
    struct sha256_ctx whole, *hash = bytes ? &whole : lua_newuserdatauv(L, sizeof *hash, 0);
    sha256_init(hash);
    if (!bytes) {
        luaL_setmetatable(L, HASH_TYPE);
        return 1;
    }
    sha256_update(hash, length, (const uint8_t *)bytes);
    return push_digest(L, hash);
}

BIND_MODULE(files) {
    static const luaL_Reg methods[] = {{"add", hash_add}, {"finish", hash_finish}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"make_directory", make_directory},
        {"absolute_path", absolute_path},
        {"change_directory", change_directory},
        {"lock", lock},
        {"truncate", truncate_file},
        {"sha256", sha256},
        {NULL, NULL},
    };
    luaL_newmetatable(L, HASH_TYPE);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
