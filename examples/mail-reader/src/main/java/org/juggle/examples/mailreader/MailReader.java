package org.juggle.examples.mailreader;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.juggle.services.crypto.EncryptionService;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Opens 20 encrypted messages a second. It knows the service's interface, and nothing of where that runs. */
public final class MailReader implements BundleActivator {
    private static final String FILTER = "(&(objectClass=" + EncryptionService.class.getName() + ")(algorithm=DESede))";
    private static final byte[] KEY = "an example, so no secret".getBytes(US_ASCII);
    private static final byte[] LETTER =
            "Dear reader, the hardware follows.\n".repeat(1024).getBytes(US_ASCII);

    private @Nullable Thread reader;

    @Override
    public void start(BundleContext context) throws InvalidSyntaxException, GeneralSecurityException {
        Cipher sender = Cipher.getInstance("DESede/ECB/NoPadding");
        sender.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY, "DESede"));
        byte[] mail = sender.doFinal(LETTER);

        ServiceTracker<EncryptionService, EncryptionService> ciphers =
                new ServiceTracker<>(context, context.createFilter(FILTER), null) {
                    @Override
                    public EncryptionService addingService(ServiceReference<EncryptionService> reference) {
                        EncryptionService cipher = super.addingService(reference);
                        // Once: the key follows the service from side to side.
                        cipher.loadKey(KEY);
                        return cipher;
                    }
                };
        ciphers.open();
        reader = new Thread(() -> read(mail, ciphers), "mail-reader");
        reader.start();
    }

    private static void read(byte[] mail, ServiceTracker<?, EncryptionService> ciphers) {
        try {
            while (true) {
                Thread.sleep(50);
                EncryptionService cipher = ciphers.getService();
                if (cipher != null) {
                    byte[] message = mail.clone();
                    cipher.decrypt(ByteBuffer.wrap(message), message.length);
                    if (!Arrays.equals(message, LETTER)) {
                        throw new IllegalStateException("a message came out garbled");
                    }
                }
            }
        } catch (InterruptedException e) {
            ciphers.close();
        }
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException {
        if (reader != null) {
            reader.interrupt();
            reader.join();
        }
    }
}
