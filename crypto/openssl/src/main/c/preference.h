#ifndef JUGGLE_PREFERENCE_H
#define JUGGLE_PREFERENCE_H

#include <openssl/core.h>

/*
 * Makes naming this provider enough: its ciphers are preferred, and the default provider stays for all else.
 * Otherwise OpenSSL would choose between the two by chance, and drop the default one unless that is named too.
 * Returns the context of the program's default provider, or NULL if its choice of providers was left alone.
 */
void *prefer_juggle(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *core_functions);

#endif
