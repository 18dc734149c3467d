package org.juggle.examples.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.juggle.services.crypto.EncryptionService;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Encrypts ten blocks of sample data a second, and so competes with the mail reader. */
public final class Backup implements BundleActivator {
    private static final String FILTER = "(&(objectClass=" + EncryptionService.class.getName() + ")(algorithm=DES))";
    private static final byte[] KEY = "example!".getBytes(US_ASCII);

    private @Nullable Thread worker;

    @Override
    public void start(BundleContext context) throws InvalidSyntaxException {
        ServiceTracker<EncryptionService, EncryptionService> ciphers =
                new ServiceTracker<>(context, context.createFilter(FILTER), null) {
                    @Override
                    public EncryptionService addingService(ServiceReference<EncryptionService> reference) {
                        EncryptionService cipher = super.addingService(reference);
                        cipher.loadKey(KEY);
                        return cipher;
                    }
                };
        ciphers.open();
        worker = new Thread(() -> work(ciphers), "backup");
        worker.start();
    }

    private static void work(ServiceTracker<?, EncryptionService> ciphers) {
        ByteBuffer block = ByteBuffer.allocate(64 * 1024);
        try {
            while (true) {
                Thread.sleep(100);
                EncryptionService cipher = ciphers.getService();
                if (cipher != null) {
                    cipher.encrypt(block, block.capacity());
                }
            }
        } catch (InterruptedException e) {
            ciphers.close();
        }
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException {
        if (worker != null) {
            worker.interrupt();
            worker.join();
        }
    }
}
