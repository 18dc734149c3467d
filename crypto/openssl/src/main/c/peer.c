#include "peer.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "settings.h"

enum { MOST_LINKS = 40 };

static bool is_ours(uid_t user)
{
    return user == 0 || user == geteuid();
}

/* In a folder such as /tmp, anybody could have taken a name that we have not. */
static bool guards(const struct stat *folder, const struct stat *entry, uid_t peer)
{
    return (is_ours(folder->st_uid) || folder->st_uid == peer)
        && ((folder->st_mode & (S_IWGRP | S_IWOTH)) == 0 || ((folder->st_mode & S_ISVTX) && is_ours(entry->st_uid)));
}

/* Replaces the link that is named from start to end of the path with its target. */
static bool expand_link(char path[PATH_MAX], size_t start, size_t end, const char *link)
{
    char target[PATH_MAX];
    ssize_t length = readlink(link, target, sizeof target);
    size_t rest = strlen(path + end) + 1;
    if (length <= 0 || start + (size_t)length + rest > PATH_MAX) {
        return false;
    }
    char *into = target[0] == '/' ? path : path + start;
    memmove(into + length, path + end, rest);
    memcpy(into, target, (size_t)length);
    return true;
}

/* Follows an absolute path as the kernel does. */
static bool leads_only_to(char path[PATH_MAX], uid_t peer)
{
    char so_far[PATH_MAX];
    struct stat folder, entry = {0};
    int links = 0;
    for (size_t end = 0; path[end] != '\0';) {
        size_t start = end + 1;
        end = start + strcspn(path + start, "/");
        snprintf(so_far, start + 1, "%s", path);
        if (stat(so_far, &folder) != 0) {
            return false;
        }
        snprintf(so_far, end + 1, "%s", path);
        if (lstat(so_far, &entry) != 0 || !guards(&folder, &entry, peer)) {
            return false;
        }
        if (S_ISLNK(entry.st_mode)) {
            if (++links > MOST_LINKS || !expand_link(path, start, end, so_far)) {
                return false;
            }
            end = 0;
        }
    }
    return entry.st_uid == peer;
}

static bool has_been_given(const char *path, uid_t peer)
{
    char absolute[PATH_MAX] = "";
    if (*path != '/') {
        if (getcwd(absolute, sizeof absolute - strlen(path) - 1) == NULL) {
            return false;
        }
        strcat(absolute, "/");
    }
    return leads_only_to(strcat(absolute, path), peer);
}

bool peer_is_trusted(int descriptor, const char *path)
{
    struct ucred peer;
    if (getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0) {
        return false;
    }
    if (is_ours(peer.uid) || has_been_given(path, peer.uid)) {
        return true;
    }
    explain("user %u listens on %s, where others could too, and so gets no keys", (unsigned)peer.uid, path);
    errno = EPERM;
    return false;
}
