/** An application that decrypts mail with Triple-DES. */
@NullMarked
package org.juggle.examples.mailreader;

import org.jspecify.annotations.NullMarked;
