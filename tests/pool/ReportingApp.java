import org.apache.commons.pool2.*;
import org.apache.commons.pool2.impl.*;

/** Runs the manual's PoolReporter on a pool of 3 that 5 threads fight over, each holding for 20 ms. */
public class ReportingApp {
  public static void main(String[] args) throws Exception {
    var pool = new GenericObjectPool<>(new BasePooledObjectFactory<Object>() {
      public Object create() { return new Object(); }
      public PooledObject<Object> wrap(Object object) { return new DefaultPooledObject<>(object); }
    });
    pool.setMaxTotal(3);
    pool.setMaxIdle(3);
    PoolReporter.start(pool, "checkout", "10.0.0.5", args[0], args[1], 2);
    for (int i = 0; i < 5; i++) {
      new Thread(() -> {
        try {
          while (true) {
            var object = pool.borrowObject();
            Thread.sleep(20);
            pool.returnObject(object);
          }
        } catch (Exception error) {
          throw new RuntimeException(error);
        }
      }).start();
    }
    Thread.sleep(60_000);
    System.exit(0);
  }
}
